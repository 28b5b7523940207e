#include <math.h>

__attribute__((noinline)) double pick(double *a, int i) {
  double kept[40];
  for (int k = 0; k < 40; ++k)
    kept[k] = a[i + k * i];
  return kept[i % 40];
}

int main(int n, char **arguments) {
  double *a = (double *)arguments;
#pragma omp target teams distribute parallel for schedule(dynamic)
  for (int i = 0; i < n; ++i)
    a[i] = sin(a[i]) + pick(a, i);
}
