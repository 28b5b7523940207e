// Whatever goes wrong around us, the output and the exit status are as without
// the plugin, under -Werror too.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{cl} = %opencl -mcpu=gfx90a -O2 -Werror -c %s
// RUN: %{cl} -o plain.o

// A records folder that cannot be made, and one with no room.
// RUN: env OCC_REMARKS_RECORDS=plain.o/records %{cl} -o with.o %occ 2>&1 | FileCheck %s --check-prefixes=CHECK,FOLDER
// RUN: cmp plain.o with.o
// RUN: ((ulimit -f 0; OCC_REMARKS_RECORDS=full %{cl} -o - %occ) | cmp - plain.o) 2>&1 | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: ls -A full | count 0
// CHECK:       remark: k on gfx90a{{.*}}
// FOLDER-NEXT: occ-remarks: no record: cannot make the records folder plain.o/records: Not a directory
// FULL-NEXT:   occ-remarks: no record: cannot write full/output.cl-{{.*}}.json: File too large
// CHECK-NOT:   {{.}}

// The plugin loaded twice.
// RUN: %{cl} -o with.o %occ %occ 2>&1 | FileCheck %s
// RUN: cmp plain.o with.o

// Nobody reads our lines, or there is no room for them.
// RUN: %{cl} -o with.o %occ 2> /dev/full && cmp plain.o with.o
// RUN: %python -c "import os, subprocess, sys; r, w = os.pipe(); os.close(r); subprocess.check_call(sys.argv[1:], stderr=w)" \
// RUN:   %{cl} -o with.o %occ && cmp plain.o with.o

// Without a standard error, the output file takes its descriptor.
// RUN: %{cl} -emit-llvm -o k.bc && llc -filetype=obj k.bc -o llc.o
// RUN: llc -load=%plugin -filetype=obj k.bc -o with.o 2>&- && cmp llc.o with.o

// A response file that can be read only once.
// RUN: mkfifo options && (echo -O2 > options &) && %{cl} @options -o with.o %occ 2>&1 | FileCheck %s

// Code with no metadata.
// RUN: %{cl} --target=amdgcn-mesa-mesa3d -o with.o %occ 2>&1 | FileCheck %s --check-prefix=MESA
// MESA: occ-remarks: {{.*}}only code for the triple amdgcn-amd-amdhsa can be read

// Spaces and other letters in every path, and a worker that is gone.
// RUN: mkdir -p "prüf stand/lib" && cp -r %build/lib/libOccRemarks.so %build/lib/occ-remarks "prüf stand/lib"
// RUN: cp %s "prüf stand/größe 100%%.cl" && cd "prüf stand"
// DEFINE: %{odd} = %opencl -mcpu=gfx90a -O2 -Werror -S "größe 100%%.cl" "-fpass-plugin=$PWD/lib/libOccRemarks.so"
// RUN: env "OCC_REMARKS_RECORDS=$PWD/aufzeichnung ü" %{odd} 2>&1 | FileCheck %s --check-prefix=ODD
// RUN: grep '"file": "größe 100%%.cl"' "aufzeichnung ü"/*.json
// ODD: {{^}}größe 100%.cl:{{[0-9]+}}: remark: k on gfx90a
// RUN: rm lib/occ-remarks/*/occ-remarks-worker
// RUN: %{odd} 2>&1 | FileCheck %s --check-prefix=GONE --implicit-check-not=remark:
// GONE: occ-remarks: größe 100%.cl: on gfx90a, cannot run {{.*}}occ-remarks-worker: No such file

// A compile that fails by itself fails in the same words.
// RUN: for fault in TOO_MUCH_LDS SYNTAX; do \
// RUN:   not %{cl} -D$fault -o bad.o 2> plain.err && not %{cl} -D$fault -o bad.o %occ 2> with.err \
// RUN:   && diff plain.err with.err && not ls bad.o || exit; done

kernel void k(global float *p) {
#ifdef TOO_MUCH_LDS
  volatile local float tile[20000];
  *p = tile[(int)*p];
#elif defined(SYNTAX)
  *p = ;
#endif
}
