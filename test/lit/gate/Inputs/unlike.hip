#include "forall.h"
#include "matrix.h"
#define HIDDEN(BODY) forall(n, [=] __device__(int i) { BODY; })

template <class M> __global__ void transpose(M a) { a(0, 1) = a(1, 0); }
template __global__ void transpose<Matrix>(Matrix);

template <class T> void axpy(T *a, int n) {
  forall(n, [=] __device__(int i) { a[i] *= 2; });
}
template void axpy<float>(float *, int);

struct Mass { void apply(double *a, int n); };
struct Diffusion { void apply(double *a, int n); };
void Mass::apply(double *a, int n) {
  auto half = [](int k) { return k / 2; };
  n = half(n);
  HIDDEN(a[i] = 1);
}
void Diffusion::apply(double *a, int n) {
  forall(n, [=] __device__(int i) { a[i] = 2; });
}
