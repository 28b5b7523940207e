// The little of HIP's and CUDA's headers that a launch needs.
#define __global__ __attribute__((global))
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

#ifdef __HIP__
#define API(NAME) hip##NAME
#define INNER(NAME) __hip##NAME
#define LANE __builtin_amdgcn_workitem_id_x()
#define LAUNCH_BOUNDS(N) __attribute__((amdgpu_flat_work_group_size(1, N)))
#else
#define API(NAME) cuda##NAME
#define INNER(NAME) __cuda##NAME
#define LANE __nvvm_read_ptx_sreg_tid_x()
#define LAUNCH_BOUNDS(N) __attribute__((launch_bounds(N)))
#endif

struct dim3 {
  unsigned x, y, z;
  constexpr __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern "C" int API(LaunchKernel)(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" int INNER(PushCallConfiguration)(dim3, dim3, unsigned long = 0, void * = 0);
