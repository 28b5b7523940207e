#include "launch.h"
extern __shared__ float s[];
__global__ void literal(unsigned *p) { p[LANE] ^= 0xd81a0000; }
__global__ void shuffle(int *p) { p[LANE] = __builtin_amdgcn_ds_bpermute(p[0], p[LANE]); }
static __device__ __attribute__((noinline)) float swap(float x) { s[LANE] = x; return s[int(x)]; }
__global__ void caller(float *p) { *p = swap(*p); }
