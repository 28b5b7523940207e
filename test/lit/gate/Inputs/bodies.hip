#include "forall.h"
#define LOOP_LAMBDA [=] __device__
#define HIDDEN(BODY) forall(n, [=] __device__(int i) { BODY; })

struct Axpy {
  double *x, *y;
  __device__ void operator()(int i) const { y[i] += 2 * x[i]; }
};

void mixed(double *a, int n) {
  auto twice = [](int k) { return 2 * k; };
  forall(n, LOOP_LAMBDA(const int i) { a[i] = [&](int k) { return a[k]; }(i + 1); });
  forall(twice(n), [=] __device__(long i) { a[i] = 1; });
  [[maybe_unused]] double first = a[0];
  forall(n, [=] __device__(int i) { a[i] = 2; });
  forall(n, Axpy{a, a});
}

void hidden(double *a, int n) {
  HIDDEN(a[i] = 3);
  forall(n, [=] __device__(int i) { a[i] = 4; });
}

// The user's own kernel, which only takes an operation.
struct Max {
  __device__ double operator()(double x, double y) const { return x > y ? x : y; }
};
template <class Op> __global__ void fold(double *a) { a[0] = Op()(a[0], a[1]); }
template __global__ void fold<Max>(double *);
