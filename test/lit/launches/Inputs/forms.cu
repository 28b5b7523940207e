// The forms of kernel for which nvcc makes different stubs.
__global__ void tile(float *p);
template <int N> __global__ void sized(float *p) { p[threadIdx.x] = N; }
static __global__ void local(float *p) { p[threadIdx.x] = 1; }
extern "C" __global__ void in_c(float *p) { p[threadIdx.x] = 2; }

__global__ void cached(float *p) {
  __shared__ float s[1024];
  s[threadIdx.x] = p[threadIdx.x];
  __syncthreads();
  p[threadIdx.x] = s[(int)p[0]];
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recursive(int *p) { p[0] = fibonacci(p[1]); }

__global__ void growing(int *p) {
  int *q = (int *)alloca(p[1]);
  for (int i = 0; i < p[2]; i++)
    q[i] = p[i];
  p[0] = q[p[3]];
}

int main() {
  float *p;
  cudaMalloc(&p, 4096);
  sized<96><<<10, 96>>>(p);
  local<<<10, 160>>>(p);
  in_c<<<10, dim3(16, 12)>>>(p);
  cudaFuncSetAttribute(cached, cudaFuncAttributePreferredSharedMemoryCarveout, 10);
  cached<<<10, 256>>>(p);
  tile<<<10, 32>>>(p);
}
