#include "launch.h"
template <int N> __global__ void LAUNCH_BOUNDS(256) norm(double *a, double *b, int n) {
  int i = LANE; double v[N], s = 0;
  _Pragma("unroll") for (int k = 0; k < N; k++) s += v[k] = a[i + k * n];
  _Pragma("unroll") for (int k = 0; k < N; k++) b[i + k * n] = v[k] / s;
}
__global__ void other(double *a) { a[LANE] = 0; }
void go(double *a, double *b, int n) { norm<TILE><<<n / 256, 256>>>(a, b, n); }
