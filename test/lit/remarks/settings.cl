// DEFINE: %{cl} = %opencl -mcpu=gfx90a -O2 -c %s -o %t.o %occ -Werror

// RUN: env OCC_REMARKS_BLOCK_SIZE='flux*=128,64' OCC_REMARKS_DYNAMIC_SHARED='flux*=16k' %{cl} 2>&1 | FileCheck %s
// CHECK:      flux_x on gfx90a: occupancy 25% {{.*}} at block size 128, limited by LDS; {{.*}}0 B LDS + 16384 B dynamic, {{.*}}; 12800 B dynamic LDS would give 31.3%{{$}}
// CHECK-NEXT: update on gfx90a: occupancy 100% {{.*}} at block size 64;
// CHECK-NEXT: fixed on gfx90a: cannot launch at block size 64: the kernel requires block size 192;

// RUN: env OCC_REMARKS_FILTER='up*' %{cl} 2>&1 | FileCheck %s --check-prefix=FILTER --implicit-check-not=remark:
// FILTER: remark: update

// RUN: env OCC_REMARKS_BLOCK_SIZE=2000 OCC_REMARKS_DYNAMIC_SHARED=lots OCC_REMARKS_FILTER='[' OCC_REMARKS_QUIET=maybe \
// RUN:   OCC_REMARKS_LLVM=banana OCC_REMARKS_TIMEOUT=-1 OCC_REMARKS_RECORD=x OCC_REMARKS_COLOUR=1 %{cl} 2>&1 | FileCheck %s --check-prefix=BAD
// BAD:      occ-remarks: ignoring OCC_REMARKS_BLOCK_SIZE: '2000' is not a whole number from 1 to 1024
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_COLOUR: there is no such setting{{$}}
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_DYNAMIC_SHARED: 'lots' is not a size
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_FILTER: '[' is not a glob
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_LLVM: 'banana' is not a build
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_QUIET: 'maybe' is neither 1 nor 0
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_RECORD: there is no such setting; is OCC_REMARKS_RECORDS meant?
// BAD-NEXT: occ-remarks: ignoring OCC_REMARKS_TIMEOUT: '-1' is not a whole number
// BAD-NEXT: flux_x on gfx90a: occupancy at most 100% {{.*}} at block size 256;

// RUN: rm -rf %t
// RUN: env OCC_REMARKS_QUIET=1 OCC_REMARKS_RECORDS=%t/new OCC_REMARKS_FILTER=flux_x %{cl} 2>&1 | count 0
// RUN: cat %t/new/settings.cl-*.gfx90a.compile.json | FileCheck %s --check-prefix=JSON --implicit-check-not=dynamic_shared_bytes
// JSON:      "format": "occ-remarks",
// JSON-NEXT: "version": 1,
// JSON:      "id": "flux_x",
// JSON:      "line": [[#@LINE+6]],
// JSON:      "compiler": "clang {{[0-9.]+}}",
// JSON-NEXT: "basis": "final",
// JSON:      "block_size_from": "kernel",
// JSON:      "limiters": []

kernel void flux_x(local float *scratch) { *scratch = 0; }
kernel void update(void) {}
__attribute__((reqd_work_group_size(96, 2, 1))) kernel void fixed(void) {}
