#include "launch.h"

__global__ void heavy(double *a, int n) {
  double v[24], s = 0;
#pragma unroll
  for (int k = 0; k < 24; k++) s += v[k] = a[__builtin_amdgcn_workitem_id_x() + k * n];
#pragma unroll
  for (int k = 0; k < 24; k++) a[__builtin_amdgcn_workitem_id_x() + k * n] = v[k] * s;
}

// Registers hold the first launch to 50%. In the second, LDS does so too.
void go(double *a, int n) {
  heavy<<<4000, 64>>>(a, n);
  heavy<<<4000, 256, 16384>>>(a, n);
}
