void scale(int n, double *a) {
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; ++i)
    a[i] *= 2;
}

void smooth(long n, float *a, float *b) {
#pragma omp target teams distribute parallel for collapse(2)
  for (long j = 1; j < n - 1; ++j)
    for (long i = 1; i < n - 1; ++i)
      b[j * n + i] = a[j * n + i - 1] + a[j * n + i + 1] + a[(j - 1) * n + i];
}

double dot(int n, double *a, double *b) {
  double s = 0;
#pragma omp target teams distribute parallel for reduction(+ : s)
  for (int i = 0; i < n; ++i)
    s += a[i] * b[i];
  return s;
}

void rows(int n, double *a) {
#pragma omp target teams distribute
  for (int j = 0; j < n; ++j) {
    double pivot = a[j * n];
#pragma omp parallel for
    for (int i = 1; i < n; ++i)
      a[j * n + i] /= pivot;
  }
}

void chunks(unsigned n, float *a) {
#pragma omp target parallel for schedule(static, 4)
  for (unsigned i = 0; i < n; ++i)
    a[i] += i;
}
