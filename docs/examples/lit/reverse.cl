// RUN: clang -O2 --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib %remarks \
// RUN:   -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark:

// Pin the level and the limiter, and give the registers room to move.
// CHECK: reverse.cl:[[#@LINE+4]]: remark: reverse on gfx90a: occupancy 50%
// CHECK-SAME: at block size 256, limited by LDS;
// CHECK-SAME: {{[0-9]+}} VGPRs, {{[0-9]+}} SGPRs, 16384 B LDS, 0 B scratch, no spills
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void reverse(global float *data) {
  local float tile[4096];
  for (int i = __builtin_amdgcn_workitem_id_x(); i < 4096; i += 256)
    tile[i] = data[i];
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  for (int i = __builtin_amdgcn_workitem_id_x(); i < 4096; i += 256)
    data[i] = tile[4095 - i];
}
