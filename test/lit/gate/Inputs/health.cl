kernel void well(global float *a) { a[0] = 1; }
kernel void heavy(global float *a, int i) {
  local float tile[8192];
  tile[i] = a[0];
  __builtin_amdgcn_s_barrier();
  a[1] = tile[i + 1];
}
kernel void scratch(global float *a, int i) {
  volatile float own[64];
  own[i] = a[0];
  a[1] = own[i + 1];
}
kernel void unsure(global float *a, local float *b) { a[0] = b[0]; }
