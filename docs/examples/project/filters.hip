// These stand in for hip/hip_runtime.h.
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(N) __attribute__((amdgpu_flat_work_group_size(1, N)))

constexpr int Block = 256;
constexpr int RowsPerTile = 4;

template <typename T>
__global__ __launch_bounds__(Block) void smooth(const T *in, T *out) {
  __shared__ T tile[RowsPerTile * Block];
  int lane = __builtin_amdgcn_workitem_id_x();
  int start = __builtin_amdgcn_workgroup_id_x() * RowsPerTile * Block;
  for (int i = lane; i < RowsPerTile * Block; i += Block)
    tile[i] = in[start + i];
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  for (int i = lane + 1; i < RowsPerTile * Block - 1; i += Block)
    out[start + i] = (tile[i - 1] + 2 * tile[i] + tile[i + 1]) / 4;
}

template __global__ void smooth(const float *, float *);
template __global__ void smooth(const double *, double *);
