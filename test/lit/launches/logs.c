// The logs of runtimes.
// RUN: %fresh && cp %S/Inputs/cray.log . && clang -fopenmp --offload-arch=gfx90a -nogpulib -O2 -c %s -o logs.o
void sweep(double *a, int n) {
#pragma omp target teams distribute parallel for map(a[:n])
  for (int i = 0; i < n; i++)
    a[i]++;
}

// The run was of a build whose source had another inode.
// RUN: name=__omp_offloading_1_2_sweep_l4
// RUN: echo "DEVID:  0 SGN:2 ConstWGSize:256  args: 3 teamsXthrds:( 152X  64) reqd:(   0X   0) lds_usage:4096B sgpr_count:30 vgpr_count:90 sgpr_spill_count:0 vgpr_spill_count:0 tripcount:9 rpc:0 n:$name" > trace.log
// RUN: echo "3: \"PluginInterface\" device 0 info: Launching kernel $name with [152,1,1] blocks and [64,1,1] threads in SPMD mode" > info.log
// RUN: echo "omptarget device 0 info: Launching kernel $name with 152 blocks and 64 threads in SPMD mode" > older.log
// RUN: echo "ACC: Execute kernel $name blocks:152 threads:64 async(auto) from logs.c:4" > execute.log
// RUN: cat info.log trace.log > both.log
// RUN: for log in trace info older execute both; do %remarks --profile=$log.log logs.o 2>&1 | FileCheck %s --implicit-check-not=warning || exit; done
// CHECK: remark: sweep on gfx90a: {{.*}} at block size 64;{{.*}}; 1 call

// RUN: sed s/_l4/_l7/ info.log | %remarks --profile=- logs.o 2>&1 | grep 'may be from another build: .*_l7. is at a line where its routine has no region'

// A log that has the counts is an input by itself.
// RUN: %remarks --arch=gfx90a trace.log | FileCheck %s --check-prefix=TRACE
// TRACE: remark: sweep on gfx90a: occupancy 50% (4 of 8 waves/SIMD) at block size 64, limited by LDS; 90 VGPRs, 30 SGPRs, 4096 B LDS{{.*}} [estimated]

// Two ranks write their lines in turn.
// RUN: sed 's/.*/0: &\n1: &/' cray.log | %remarks --arch=MI250X - | FileCheck %s --check-prefix=CRAY --implicit-check-not=allows
// CRAY:      euler.f90:12: remark: euler::flux on gfx90a: occupancy at most 25% (2 of 8 waves/SIMD) at block size 128, limited by VGPRs; 200 VGPRs, 1024 B LDS, 48 B scratch
// CRAY-SAME: the SGPR count was not given; 4 calls [partial]
// CRAY-NEXT: note: the grid has 28 blocks, which leaves 82 of the 110 CUs of MI250X idle

// RUN: %tools/exits 2 %remarks cray.log 2>&1 | grep 'cray.log: it does not name its chip'
// RUN: %tools/exits 2 %remarks --arch=A100 trace.log 2>&1 | grep 'trace.log: it is from an AMD GPU, and not from sm_80'
