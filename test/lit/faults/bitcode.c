// The plugin reads a module before the compiler writes it, and must not add to
// the lists of names that bitcode carries.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for debug in -g0 -g; do cc="clang -O2 $debug -fopenmp --offload-arch=gfx90a -nogpulib -c %s" && \
// RUN:   $cc -o plain.o && OCC_REMARKS_EXPLAIN=1 $cc -o with.o %occ 2>&1 | grep 'remark: f on gfx90a' && \
// RUN:   cmp plain.o with.o || exit; done

void f(int *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 64; ++i)
    a[i] = i;
}
