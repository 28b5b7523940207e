// A region added before another is one new kernel, in a copy of the file too.
// RUN: rm -rf %t && mkdir -p %t/old %t/new && cd %t
// RUN: build() { clang -O2 -fopenmp --offload-arch=gfx90a -nogpulib -nogpuinc -c "$@"; }
// RUN: cp %s old/step.c && build old/step.c -o old/step.o
// RUN: cp %s new/step.c && sed -i '1i // A comment' new/step.c && build new/step.c -DADDED -o new/step.o
// RUN: occ-remarks diff --fail-on=registers,shared,removed old new | FileCheck %s

void step(int n, double *a) {
#ifdef ADDED
// CHECK: new step gfx90a {{.*}}new/step.c:[[#@LINE+2]]
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; ++i) {
    volatile double table[64];
    table[i % 64] = a[i];
    a[i] = table[n % 64];
  }
#endif
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; ++i)
    a[i] = 0;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; ++i)
    a[i] /= a[i + n] + a[i + 2 * n];
}
// CHECK: {{^}}1 new, 2 unchanged
