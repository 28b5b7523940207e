__device__ float elsewhere(float *p) {
  __shared__ double sums[9];
  sums[threadIdx.x] = p[0];
  __syncthreads();
  float own[100];
  for (int i = 0; i < 100; ++i)
    own[i] = p[i];
  return own[int(p[1])] + sums[2];
}

int main() {}
