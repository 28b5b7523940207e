// What the metadata hides, the IR tells.

// DEFINE: %{hip} = %hip --offload-arch=gfx90a --cuda-device-only -O2 -c %s -o %t.o %occ
// RUN: %{hip} 2>&1 | FileCheck %s --check-prefixes=CHECK,FINAL
// RUN: %{hip} -mcode-object-version=4 2>&1 | FileCheck %s --check-prefixes=CHECK,FINAL
// RUN: %{hip} -fgpu-rdc 2>&1 | FileCheck %s --check-prefixes=CHECK,RDC

// An -mllvm option that the trial leaves out makes it an estimate.
// RUN: %{hip} -fgpu-rdc -mllvm -enable-misched=0 -mllvm -amdgpu-promote-alloca-to-vector-limit=8 2>&1 \
// RUN:   | grep 'fixed on .*; without -mllvm -enable-misched=0;.* \[estimated\]'

#include "../Inputs/gpu.h"

// CHECK: remark: dynamic on gfx90a: occupancy at most {{.*}}; dynamic LDS is not counted
__global__ void dynamic(float *p) {
  extern __shared__ float rest[];
  p[LANE] = rest[LANE];
}

// CHECK: remark: fixed on gfx90a: {{.*}} at block size 1024;
__attribute__((amdgpu_flat_work_group_size(1024, 1024))) __global__ void fixed() {}

// FINAL: remark: pointer on gfx90a: {{.*}}, no spills in the kernel itself
// RDC: remark: pointer on gfx90a: {{.*}}; a call through a pointer can be charged for a larger function in another file [estimated]
__global__ void pointer(float (*f)(float), float *p) { *p = f(*p); }

// RDC: remark: weak on gfx90a: occupancy at most {{.*}}; calls hook, which is not in this file [partial]
__attribute__((weak)) __device__ void hook(float *);
__global__ void weak(float *p) { hook(p); }
