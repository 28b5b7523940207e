// The rest of a program, with a kernel of its own.
int main(void) {
  float a[64];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 64; ++i)
    a[i] = 0;
  return a[0];
}
