// The driver's options in other spellings, and what a cubin does not tell.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{cuda} = %cuda --offload-arch=sm_80 --cuda-device-only -c %occ
// RUN: echo @inner > outer && echo -O3 -Xcuda-ptxas --maxrregcount=48 > inner
// RUN: for flags in --optimize=3 @outer --config=./inner; do rm -rf records \
// RUN:   && env OCC_REMARKS_RECORDS=records %{cuda} $flags -Xcuda-ptxas -v %S/Inputs/kernels.cu 2> ptxas.log \
// RUN:   && %python %tools/agree.py records ptxas.log --basis final --kernels 6 || exit; done

// RUN: %{cuda} -O2 %s 2>&1 | FileCheck %s

#include "../Inputs/gpu.h"

__device__ NOINLINE int fibonacci(int *p, int n) {
  return n < 2 ? p[n] : fibonacci(p, n - 1) * fibonacci(p + 1, n - 2) + 1;
}

// CHECK: remark: recursive on sm_80: {{.*}}{{dynamic stack|recursion can need more stack}}
__global__ void recursive(int *p) { *p = fibonacci(p, *p); }

// CHECK: remark: oversized on sm_80: occupancy {{.*}} at block size 1024
LAUNCH_BOUNDS(2048) __global__ void oversized() {}
