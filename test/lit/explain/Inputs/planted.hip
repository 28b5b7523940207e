// As planted.cl, and also CUDA.
#include "../../Inputs/gpu.h"
#ifdef MENDED
#define N 2
#else
#define N 6
#endif
#ifndef ADVICE
#define ADVICE
#endif

struct Matrix {
  double m[N][N];
};

__device__ inline Matrix fetch(const double *in) {
  Matrix a;
#pragma unroll
  for (int i = 0; i < N * N; ++i)
    a.m[i / N][i % N] = in[i * 1024 + LANE]; // CAUSE iterate
  return a;
}

ADVICE __global__ void iterate(const double *in, double *out, int steps) {
  Matrix a = fetch(in);
  double x = out[LANE];
#pragma nounroll
  for (int s = 0; s < steps; ++s)
#pragma unroll
    for (int i = 0; i < N * N; ++i)
      x = x * x + a.m[i / N][i % N];
  out[LANE] = x;
}

template <typename T> __global__ void tile(const T *a, const T *b, T *c, int n) {
  T sum[N + 2][N + 2] = {};
#pragma nounroll
  for (int k = 0; k < n; ++k) {
    T left[N + 2];
#pragma unroll
    for (int i = 0; i < N + 2; ++i)
      left[i] = a[k * 64 + LANE * 8 + i];
#pragma unroll
    for (int i = 0; i < (N + 2) * (N + 2); ++i)
      sum[i / (N + 2)][i % (N + 2)] += left[i / (N + 2)] * b[k * 8 + i % (N + 2)]; // CAUSE tile<float>
  }
#pragma unroll
  for (int i = 0; i < (N + 2) * (N + 2); ++i)
    c[i * 1024 + LANE] = sum[i / (N + 2)][i % (N + 2)];
}
template __global__ void tile(const float *, const float *, float *, int);

__global__ void gather(float *const *rows, float *out, int steps) {
  float *starts[N * 4];
#pragma unroll
  for (int j = 0; j < N * 4; ++j)
    starts[j] = rows[j * 1024 + LANE]; // CAUSE gather
#pragma nounroll
  for (int s = 0; s < steps; ++s)
#pragma unroll
    for (int j = 0; j < N * 4; ++j)
      *(volatile float *)starts[j] = out[s];
}
