ATTRIBUTE void work(global double *a, int n) {
  double v[200], s = 0;
  _Pragma("unroll") for (int k = 0; k < 200; k++) s += v[k] = a[__builtin_amdgcn_workitem_id_x() + k * n];
  _Pragma("unroll") for (int k = 0; k < 200; k++) a[__builtin_amdgcn_workitem_id_x() + k * n] = v[k] / s;
}
__attribute__((reqd_work_group_size(1024, 1, 1)))
kernel void moved(global double *a, int n) { work(a, n); }
