// At 16 KiB of LDS, LLVM pads this kernel's 78 VGPRs to 97, which allow only
// 4 waves/SIMD. The advice names the LDS alone, because the padding shrinks with
// it. LLVM 19 and 20 do not pad this kernel.

// DEFINE: %{hip} = %hip --offload-arch=gfx90a --cuda-device-only -O2 -w -S %s %occ
// RUN: (%{hip} -DBYTES=16384 -o %t.before.s && %{hip} -DBYTES=12800 -o %t.after.s) 2>&1 | FileCheck %s
// RUN: cat %t.before.s %t.after.s | FileCheck %s --check-prefix=ASM \
// RUN:   %if llvm-19 || llvm-20 %{ -DBEFORE=78 -DAFTER=78 %} %else %{ -DBEFORE=97 -DAFTER=81 %}

// CHECK: occupancy 50% {{.*}}, limited by LDS; 78 VGPRs, {{.*}}; 12800 B LDS would give 62.5%
// CHECK: occupancy 62.5% (

// ASM: .amdhsa_next_free_vgpr [[BEFORE]]{{$}}
// ASM: .amdhsa_next_free_vgpr [[AFTER]]{{$}}

#include "../Inputs/gpu.h"

LAUNCH_BOUNDS(256) __global__ void tiled(char *p) {
  __shared__ volatile char tile[BYTES];
  asm volatile("" ::: "v77");
  p[LANE] = tile[LANE];
}
