// The advised cut of LDS, compiled for real, reaches the promised level, and one
// byte more does not. For 9 waves/SIMD, LLVM's padding would allow only 8,
// except in 19 and 20, which do not pad this kernel.

// DEFINE: %{hip} = %hip --offload-arch=gfx906 --cuda-device-only -O2 -w -c %s -o %t.o %occ
// RUN: (%{hip} -DBYTES=8192 && %{hip} -DBYTES=6145 && %{hip} -DBYTES=6144) 2>&1 | FileCheck %s \
// RUN:   %if llvm-19 || llvm-20 %{ -DCUT=7168 -DLEVEL=90 %} %else %{ -DCUT=6144 -DLEVEL=100 %}

// CHECK:      occupancy 80% {{.*}}; [[CUT]] B LDS would give [[LEVEL]]%
// CHECK:      occupancy {{[89]}}0% {{.*}}; 6144 B LDS would give 100%
// CHECK:      occupancy 100% (

#include "../Inputs/gpu.h"

LAUNCH_BOUNDS(256) __global__ void tiled(char *p) {
  __shared__ volatile char tile[BYTES];
  p[LANE] = tile[LANE];
}
