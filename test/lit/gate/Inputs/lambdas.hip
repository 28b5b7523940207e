#include "forall.h"
void step(double *a, double *b, int n) {
#ifndef NEW // the commit only removes the first loop
  forall(n, [=] __device__(int i) { b[i] = 0; });
#endif
  forall(n, [=] __device__(int i) {
    double v[48], s = 0;
    _Pragma("unroll") for (int k = 0; k < 48; k++) s += v[k] = a[i + k * n];
    _Pragma("unroll") for (int k = 0; k < 48; k++) b[i + k * n] = v[k] / s;
  });
  forall(n, [=] __device__(int i) { a[i] += 1; });
}
