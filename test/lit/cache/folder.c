// The cache's folder: hits, damage, its limit, and many compiles at once.

// RUN: rm -rf %t && mkdir -p %t/tmp %t/work && cd %t/work && export TMPDIR=%t/tmp HOME=%t/tmp
// DEFINE: %{cc} = clang -O2 -Werror -fopenmp --offload-arch=gfx90a -nogpulib -c %s
// RUN: %{cc} -o ../plain.o && %{cc} -o ../with.o %occ 2> ../fresh && grep 'remark: f on gfx90a: occupancy' ../fresh
// RUN: same() { %{cc} -o ../with.o %occ 2> ../said && cmp ../plain.o ../with.o && diff ../fresh ../said; }
// RUN: hits() { env OCC_REMARKS_VERBOSE=1 %{cc} -o ../other.o %occ 2>&1 | grep 'trial for .*folder.c is taken from'; }

// RUN: export OCC_REMARKS_CACHE='%t/größe 100%%/cache'
// RUN: same && same && hits && entry=$(find "$OCC_REMARKS_CACHE" -name 'llvmcache-*') && test -f "$entry"
// RUN: find %t/tmp %t/work -mindepth 1 | count 0

// A damaged entry is a miss, and is replaced.
// RUN: cp "$entry" ../whole && mended() { not cmp -s ../whole "$entry" && same && hits; }
// RUN: : > "$entry" && mended
// RUN: head -c -9 ../whole > "$entry" && mended
// RUN: LC_ALL=C sed s/gfx90a/gfx942/ ../whole > "$entry" && mended
// RUN: rm "$entry" && mkfifo "$entry" && same && hits

// RUN: rm -r "$OCC_REMARKS_CACHE" && for n in 1 2 3 4; do %{cc} -o ../$n.o %occ 2> ../said$n & done; wait
// RUN: for n in 1 2 3 4; do diff ../fresh ../said$n || exit; done && hits

// Old entries make room. Other files stay.
// RUN: folder=$(dirname "$entry") && rm "$entry" && head -c 70000 /dev/zero | tee "$folder/llvmcache-old" > "$folder/notes"
// RUN: touch -d yesterday "$folder"/* && export OCC_REMARKS_CACHE_MB=1 && same && unset OCC_REMARKS_CACHE_MB
// RUN: test -f "$entry" && test -f "$folder/notes" && test ! -e "$folder/llvmcache-old"

// A folder that cannot be used costs one line.
// RUN: export OCC_REMARKS_CACHE=../plain.o/cache && %{cc} -o ../with.o %occ 2> ../said && cmp ../plain.o ../with.o
// RUN: grep -x 'occ-remarks: cannot write to the cache ../plain.o/cache: Not a directory' ../said && sed 1d ../said | diff ../fresh -
// RUN: occ-remarks report ../with.o 2>&1 | grep 'warning: cannot write to the cache' | count 1
// RUN: env OCC_REMARKS_CACHE=1 %{cc} -o ../with.o %occ 2>&1 | grep "ignoring OCC_REMARKS_CACHE: '1' is no folder"

// A failure is not kept.
// RUN: env OCC_REMARKS_CACHE=../none OCC_REMARKS_DEVICE_RUNTIME=missing %{cc} -o ../with.o %occ 2>&1 | grep 'cannot read' && test ! -e ../none

void f(int *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 99; ++i)
    a[i] = i;
}
