// RUN: rm -rf %t
// RUN: env OCC_REMARKS_RECORDS=%t clang --target=nvptx64-nvidia-cuda -march=sm_86 -O2 -w -c %s -o %t.o \
// RUN:   -Xcuda-ptxas -v %occ 2> %t.log
// RUN: %python %tools/agree.py %t %t.log --basis predicted --kernels 1
// RUN: FileCheck %s < %t.log

// CHECK: opencl.cl:[[#@LINE+1]]: remark: copy on sm_86: occupancy 100% (48 of 48 warps/SM)
kernel void copy(global float *to, global float *from) { *to = *from; }
