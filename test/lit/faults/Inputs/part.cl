#define JOIN(A, B) A##B
#define NAME(A, B) JOIN(A, B)

kernel void NAME(fill, PART)(global int *p) { p[__builtin_amdgcn_workitem_id_x()] = PART; }
kernel void NAME(copy, PART)(global int *p) { p[0] = p[PART]; }
