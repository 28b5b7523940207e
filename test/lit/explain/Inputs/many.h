#include "../../Inputs/gpu.h"

// Each kernel is a few registers over a limit, and has shared memory of its own.
template <int N, int Bytes> __device__ __attribute__((always_inline)) void work(volatile float *p) {
  __shared__ volatile char tile[Bytes];
  float values[N];
#pragma unroll
  for (int j = 0; j < N; ++j)
    values[j] = p[LANE + j];
  tile[LANE] = 1;
#pragma unroll
  for (int j = 0; j < N; ++j)
    p[LANE + j] = values[N - 1 - j];
}

#ifdef __HIP__
#define BOUND __attribute__((amdgpu_flat_work_group_size(1, 256)))
#else
#define BOUND
#endif
#define KERNEL(n) LIMIT BOUND __global__ void k##n(float *p) { work<65 + n % 3, 300 + 4 * n>(p); }
