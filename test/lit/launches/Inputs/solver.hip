#include "launch.h"
#define USE(S) S[LANE] = p[LANE]; p[LANE] = S[(int)p[0]];
__global__ void tile(float *p) { __shared__ float s[2048]; USE(s) }
__global__ void dyn(float *p) { extern __shared__ float d[]; USE(d) }
namespace grid {
template <typename T, unsigned long N> __global__ void scan(const T *in, T *out) { *out = *in + N; }
template __global__ void scan<int, 128>(const int *, int *);
template __global__ void scan<int, 1024>(const int *, int *);
}
template <typename F> __global__ void each(F f, int *p) { *p = f(*p); }
__global__ void idle(float *p) { __shared__ float s[16000 / 2]; USE(s) }
void step(int *p, int n) {
  each<<<n, n>>>([] __device__(int i) { return i; }, p);
  each<<<n, n>>>([] __device__(int i) { return i * i; }, p);
}
