// The same for code that is final in its object, and for a launch that changes alone.
//
// RUN: %fresh && cp %s k.hip && c++ -c %S/../launches/Inputs/runtime.cpp && echo 'int main() {}' | c++ -x c++ -c - -o main.o
// DEFINE: %{compile} = env OCC_REMARKS_RECORDS=records OCC_REMARKS_QUIET=1 %gfx90a k.hip
// DEFINE: %{gate} = occ-remarks report --min-occupancy=100
// RUN: %{compile} -DWORDS=2048 -DBLOCK=256 %occ --offload-arch=gfx942 && ls records | count 2
//
// A chip that is no longer built for loses its record.
// RUN: %{compile} -DWORDS=2048 -DBLOCK=256 %occ && ls records | count 1
// RUN: c++ k.o main.o runtime.o -o program && touch k.o && %{gate} . 2>&1 > /dev/null | count 0
//
// RUN: for change in '-DWORDS=8192 -DBLOCK=256' '-DWORDS=2048 -DBLOCK=64'; do %{compile} $change \
// RUN:   && %tools/exits 1 %{gate} . 2>&1 | grep 'error: tile on gfx90a: occupancy 25% is below' \
// RUN:   && %tools/exits 2 %{gate} records 2>&1 | grep 'k.o has changed since' \
// RUN:   && %tools/exits 2 %{gate} program 2>&1 | grep 'program is older than k.o' || exit; done
//
// Another program's objects do not make this one stale.
// RUN: c++ k.o main.o runtime.o -o narrow && %{compile} -DWORDS=2048 -DBLOCK=256 -o wide.o && %{gate} program 2>&1 > /dev/null | count 0

#include "launch.h"

__global__ void tile(float *p) {
  __shared__ float s[WORDS];
  s[LANE] = p[LANE];
  __builtin_amdgcn_s_barrier();
  p[LANE] = s[(int)p[0]];
}

void go(float *p) { tile<<<4000, BLOCK>>>(p); }
