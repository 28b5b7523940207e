// Each kernel has a cause of register pressure on its CAUSE line, which -DMENDED
// takes away.
#define LANE __builtin_amdgcn_workitem_id_x()
#ifdef MENDED
#define N 2
#else
#define N 40
#endif

kernel void window(global const float *in, global float *out, int steps) {
  float taps[2 * N], sum = 0;
#pragma unroll
  for (int j = 0; j < 2 * N; ++j)
    taps[j] = in[LANE * 80 + j]; // CAUSE window
#pragma nounroll
  for (int s = 0; s < steps; ++s) {
    float x = out[LANE + s];
#pragma unroll
    for (int j = 0; j < 2 * N; ++j)
      sum = sum * x + taps[j];
  }
  out[LANE] = sum;
}

kernel void accumulate(global const double *in, global double *out, int steps) {
  double sums[N] = {0};
#pragma nounroll
  for (int s = 0; s < steps; ++s) {
    double x = in[LANE + s];
#pragma unroll
    for (int j = 0; j < N; ++j)
      sums[j] = sums[j] * x + in[s + j]; // CAUSE accumulate
  }
#pragma unroll
  for (int j = 0; j < N; ++j)
    out[j * 256 + LANE] = sums[j];
}

kernel void power(global double *p, int steps) {
  double x = p[LANE];
#pragma nounroll
  for (int s = 0; s < steps; ++s)
#ifdef MENDED
    x = x * p[s];
#else
    x = pow(x, p[s]); // CAUSE power
#endif
  p[LANE] = x;
}

__attribute__((noinline)) static float polynomial(global const float *in, int lane, int steps) {
  float terms[2 * N], sum = 0;
#pragma unroll
  for (int j = 0; j < 2 * N; ++j)
    terms[j] = in[lane * 80 + j]; // CAUSE delegating
#pragma nounroll
  for (int s = 0; s < steps; ++s)
#pragma unroll
    for (int j = 0; j < 2 * N; ++j)
      sum = sum * sum + terms[j];
  return sum;
}

kernel void delegating(global float *p, int steps) {
  p[LANE] = polynomial(p, LANE, steps);
}
