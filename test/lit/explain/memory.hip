// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{explain} = env OCC_REMARKS_EXPLAIN=1 OCC_REMARKS_TRY=0 OCC_REMARKS_RECORDS
// RUN: %{explain}=amd %hip --offload-arch=gfx906 --cuda-device-only -O2 -g -c %s %occ 2>&1 | FileCheck %s --check-prefixes=CHECK,AMD
// RUN: %python %tools/explained.py amd --kernels 2
// RUN: %{explain}=rdc %hip --offload-arch=gfx906 --cuda-device-only -O2 -g -fgpu-rdc -c %s %occ 2>&1 | FileCheck %s --check-prefixes=CHECK,AMD
// RUN: %python %tools/explained.py rdc --kernels 2
// RUN: %{explain}=nvidia %cuda --offload-arch=sm_80 --cuda-device-only -O2 -g -c %s %occ 2>&1 | FileCheck %s --check-prefix=CUDA
// RUN: %python %tools/explained.py nvidia --kernels 2

#include "../Inputs/gpu.h"

// CHECK: note: scratch: 1200 B history (memory.hip:[[#@LINE+5]])
// CHECK: note: LDS: 4096 B tile (memory.hip:[[#@LINE+5]]) + 256 B flags (memory.hip:[[#@LINE+6]]){{$}}
// CUDA: note: stack: 1200 B {{.*}}memory.hip:
// CUDA: note: shared memory: 4096 B tile + 256 B flags{{$}}
__global__ void arrays(float *p, int i) {
  float history[300];
  __shared__ float tile[1024];
  __shared__ volatile int flags[64];
  for (int j = 0; j < i; ++j)
    history[j] = p[j];
  tile[LANE] = flags[LANE] = history[int(p[0])];
  BARRIER();
  p[LANE] = tile[i];
}

__device__ NOINLINE void churn(volatile float *p, int steps) {
#pragma nounroll
  for (int s = 0; s < steps; ++s) {
    float values[100];
#pragma unroll
    for (int j = 0; j < 100; ++j)
      values[j] = p[j];
#pragma unroll
    for (int j = 0; j < 100; ++j)
      p[j] = values[99 - j];
  }
}

// AMD: note: scratch: {{[0-9]+}} B spills
// AMD: memory.hip:[[#@LINE-8]]: note: {{[0-9]+}} spill stores and {{[0-9]+}} loads here, at loop depth 1, in churn
__global__ void spills(float *p, int steps) { churn(p, steps); }
