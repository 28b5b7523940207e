// A ptxas that lets us down costs one line. The build, the processes and the
// temporary folder are as they would have been.

// RUN: rm -rf %t && mkdir -p %t/tmp && cd %t
// DEFINE: %{compile} = %cuda --offload-arch=sm_80 --cuda-device-only -O2 -S -Werror %s
// DEFINE: %{check} = env TMPDIR=%t/tmp OCC_REMARKS_PTXAS=%t/ptxas OCC_REMARKS_TIMEOUT=2 %{compile} -o with.ptx %occ 2> said \
// DEFINE:   && cmp plain.ptx with.ptx && ls -A tmp | count 0 && count 2 < said && FileCheck %s --input-file=said
// DEFINE: %{fake} = printf '#!/bin/sh\n%%s\n' > ptxas
// RUN: %{compile} -o plain.ptx

// RUN: %{check} "-DCAUSE=ptxas was not found at %t/ptxas: install the CUDA toolkit"
// RUN: %{fake} 'kill -SEGV $$' && chmod +x ptxas
// RUN: %{check} "-DCAUSE=%t/ptxas crashed"
// RUN: %{fake} 'echo "Used 7 registers, and other nonsense"'
// RUN: %{check} "-DCAUSE=%t/ptxas wrote no cubin that can be read"
// RUN: %{fake} "echo \"ptxas fatal : Value 'sm_80' is not defined for option 'gpu-name'\" >&2; exit 255"
// RUN: %{check} "-DCAUSE=%t/ptxas does not support sm_80; name one that does in OCC_REMARKS_PTXAS"
// RUN: %{fake} 'touch $TMPDIR/litter; sleep 600 & echo $! > %t/sleeper; wait'
// RUN: %{check} "-DCAUSE=ptxas did not finish within 2 s"
// RUN: not kill -0 $(cat sleeper)
// RUN: env OCC_REMARKS_PTXAS=%t/ptxas %python %S/../faults/Inputs/interrupt.py tmp %{compile} -o with.ptx %occ

// CHECK: occ-remarks: {{.*}}bad-ptxas.cu: on sm_80, [[CAUSE]]
// CHECK-NEXT: remark: tiled on sm_80: occupancy unknown; registers unknown, 1200 B shared [unknown]{{$}}

// The toolkit that a variable names is found too.
// RUN: mkdir -p kit/bin && ln -s $(which ptxas) kit/bin/ptxas
// RUN: env CUDA_HOME=%t/kit PATH=%t $(which llc) -load=%plugin -mcpu=sm_80 -o /dev/null \
// RUN:   <(%{compile} -emit-llvm -o -) 2>&1 | grep 'tiled on sm_80: occupancy 100%.*predicted'

#include "../Inputs/gpu.h"

__global__ void tiled(float *p) {
  __shared__ float tile[300];
  tile[LANE] = p[LANE];
  BARRIER();
  p[LANE] = tile[int(p[0])];
}
