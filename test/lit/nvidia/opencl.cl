// RUN: rm -rf %t
// RUN: env OCC_REMARKS_RECORDS=%t clang --target=nvptx64-nvidia-cuda -march=sm_86 -O2 -w -c %s -o %t.o \
// RUN:   -Xcuda-ptxas -v %occ 2> %t.log
// Clang 21 also emits the kernel's body as an entry of its own.
// RUN: %python %tools/agree.py %t %t.log --basis predicted --kernels %if llvm-21 %{4%} %else %{2%}
// RUN: FileCheck %s < %t.log

// CHECK: opencl.cl:[[#@LINE+1]]: remark: copy on sm_86: occupancy 100% (48 of 48 warps/SM)
kernel void copy(global float *to, global float *from) { *to = *from; }

// CHECK: remark: staged on sm_86: occupancy at most {{.*}}; dynamic shared memory is not counted
kernel void staged(global float *to, local float *from) { *to = *from; }
