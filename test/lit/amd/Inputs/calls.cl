#define LANE __builtin_amdgcn_workitem_id_x()

__attribute__((noinline)) float leaf(global float *p, int i) {
  float values[24];
  for (int j = 0; j < 24; ++j)
    values[j] = p[i * j];
  return values[i] * values[23 - i];
}

__attribute__((noinline)) int fibonacci(global int *p, int n) {
  return n < 2 ? p[n] : fibonacci(p, n - 1) * fibonacci(p + 1, n - 2) + 1;
}

float elsewhere(float);

kernel void direct(global float *p) { p[LANE] = leaf(p, LANE); }

kernel void recursive(global int *p) { p[LANE] = fibonacci(p, LANE); }

kernel void external(global float *p) { p[LANE] = elsewhere(p[0]); }

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
kernel void indirect(global float *p, global long *table) {
  float (*callee)(global float *, int) = (__typeof__(callee))table[LANE];
  table[0] = (long)&leaf;
  p[LANE] = callee(p, LANE);
}

kernel void tiled(global float *p) {
  local float tile[3250];
  tile[LANE] = p[LANE];
  __builtin_amdgcn_s_barrier();
  p[LANE] = tile[(int)p[0]];
}

__attribute__((amdgpu_num_vgpr(24))) kernel void spilling(volatile global float *p) {
  float values[80];
#pragma unroll
  for (int j = 0; j < 80; ++j)
    values[j] = p[LANE + j];
#pragma unroll
  for (int j = 0; j < 80; ++j)
    p[LANE + j] = values[79 - j];
}

kernel void accumulating(global float *p) {
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
  __asm volatile("" ::: "v64", "a62");
#endif
  p[LANE] = 0;
}
