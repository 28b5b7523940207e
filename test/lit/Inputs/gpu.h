// The little of HIP's and CUDA's headers that the tests need.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define NOINLINE __attribute__((noinline))

#ifdef __HIP__
#define LANE __builtin_amdgcn_workitem_id_x()
#define BARRIER() __builtin_amdgcn_s_barrier()
#define LAUNCH_BOUNDS(N) __attribute__((amdgpu_flat_work_group_size(1, N)))
#else
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define BARRIER() __syncthreads()
#define LAUNCH_BOUNDS(...) __attribute__((launch_bounds(__VA_ARGS__)))
#endif

struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" int cudaLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
