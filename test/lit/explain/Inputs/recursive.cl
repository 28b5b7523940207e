__attribute__((noinline)) float walk(global float *p, int n) {
  if (n <= 0)
    return p[0];
  return p[n] / walk(p + 1, n - 1);
}

kernel void start(global float *p, int n) { *p = walk(p, n); }
