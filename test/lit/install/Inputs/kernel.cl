kernel void fill(global int *p) { *p = 1; }
