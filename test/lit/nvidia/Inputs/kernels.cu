#include "../../Inputs/gpu.h"

template <int N> __device__ void reverse(volatile float *p) {
  float values[N];
#pragma unroll
  for (int j = 0; j < N; ++j)
    values[j] = p[LANE + j];
#pragma unroll
  for (int j = 0; j < N; ++j)
    p[LANE + j] = values[N - 1 - j];
}

__device__ NOINLINE float lookup(float *p, int i) {
  float table[20];
  for (int j = 0; j < 20; ++j)
    table[j] = p[j];
  asm volatile("bar.sync 3;");
  return table[i];
}

__device__ NOINLINE void heavy(float *p) { reverse<300>(p); }

template <typename T> __global__ void scan(T *p) {
  __shared__ T tile[12288];
  tile[LANE] = p[LANE];
  BARRIER();
  p[LANE] = tile[int(p[0])];
}
template __global__ void scan(float *);

__global__ void wide(float *p) { reverse<70>(p); }

LAUNCH_BOUNDS(1024, 1) __global__ void spilling(float *p) { reverse<100>(p); }

__global__ void calling(float *p, int i) { p[LANE] = lookup(p, i); }

__global__ void delegating(float *p) { heavy(p); }

__global__ void dynamic(float *p) {
  extern __shared__ float rest[];
  p[LANE] = rest[LANE];
}
