#include "hip.h"

template <class T> __global__ void scan(T *p) {
  __shared__ T part[3000];
  part[__builtin_amdgcn_workitem_id_x()] = p[0];
  __builtin_amdgcn_s_barrier();
  p[1] = part[int(p[2])];
}
template __global__ void scan<float>(float *);

__global__ void fill(double *p) { p[0] = 1; }
