kernel void copy(global float *a, global float *b) {
  a[__builtin_amdgcn_workitem_id_x()] = b[0];
}

kernel void tile(global float *a, int n) {
  local float shared[6000];
  float own[50];
  for (int i = 0; i < 50; ++i)
    own[i] = a[i * n];
  shared[__builtin_amdgcn_workitem_id_x()] = own[n];
  __builtin_amdgcn_s_barrier();
  a[0] = shared[n];
}
