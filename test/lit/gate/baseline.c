// A source that is saved anew has another inode, which is in its regions' symbols.
//
// RUN: %fresh && mkdir src build && cp %s src/two.c
// RUN: build() { clang -O2 -fopenmp --offload-arch=gfx90a -nogpulib --offload-device-only -c -emit-llvm src/two.c -o build/two.bc; }
// RUN: write() { occ-remarks report --opt-level=2 --format=json build -o $1.json && occ-remarks report --opt-level=2 --format=baseline build -o $1.baseline; }
// RUN: build && write first && mv src/two.c kept && cp kept src/two.c && build && write second
// RUN: not cmp first.json second.json
// RUN: cmp first.baseline second.baseline
// RUN: occ-remarks diff first.baseline second.json | grep -x '2 unchanged'
// RUN: occ-remarks diff --filter='__omp_offloading_*_scale_l*' first.baseline second.json | grep -x '2 unchanged'
//
// The sources are found beside the build folder, from wherever the command runs.
// RUN: FileCheck %s < first.baseline
// RUN: (cd / && %remarks --opt-level=2 %t/build) | grep -c '/src/two.c:[0-9]*: remark' | grep -x 2
// RUN: mv src elsewhere && %remarks --opt-level=2 build | grep -c '^elsewhere/two.c:[0-9]*: remark' | grep -x 2
//
// A file that only has the inode is not taken.
// RUN: echo 'int other;' > elsewhere/two.c && %remarks --opt-level=2 build | grep -c '^line [0-9]*: remark' | grep -x 2

void scale(double *a, int n) {
// CHECK:      "symbol": "__omp_offloading_0_0_scale_l[[#@LINE+3]]",
// CHECK-NEXT: "name": "scale",
// CHECK-NEXT: "file": "src/two.c",
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; ++i)
    a[i] *= 2;
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; ++i)
    a[i] += 1;
}
