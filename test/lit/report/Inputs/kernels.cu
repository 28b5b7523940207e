#include <cstdio>

__shared__ float table[100];
extern __shared__ float dynamic[];

__device__ __noinline__ float leaf(float *p) {
  float own[40];
  for (int i = 0; i < 40; ++i)
    own[i] = p[i];
  table[threadIdx.x] = p[0];
  asm volatile("bar.sync 3;");
  return own[int(p[1])] + table[3];
}

__global__ void __launch_bounds__(128) bounded(float *p) {
  __shared__ char odd[37];
  odd[threadIdx.x] = p[2];
  __syncthreads();
  p[0] = leaf(p) + odd[4];
}

__global__ void printing(float *p) {
  dynamic[threadIdx.x] = p[1];
  __syncthreads();
  printf("%f", dynamic[3] / p[7]);
}

__device__ float (*pointer)(float *) = leaf;
__global__ void indirect(float *p) { p[0] = pointer(p); }

#ifdef __CUDACC_RDC__
__device__ __noinline__ int tree(int n, int *p) {
  return n < 2 ? p[n] : tree(n - 1, p) * tree(n - 2, p + 1) + p[n];
}
__global__ void recursive(int *p) { p[0] = tree(p[1], p); }

__device__ float elsewhere(float *);
__global__ void calling(float *p) { p[0] = elsewhere(p); }
#endif
