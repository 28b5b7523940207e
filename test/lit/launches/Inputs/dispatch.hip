// One input picks both the kernel and its block size. Each launch passes its own line.
#include "launch.h"

template <int N> __global__ void open_rows(int line) {}
template <int N> __global__ void open_steps(int line) {}
template <int N> __global__ void open_groups(int line) {}
__global__ void open_any(int line) {}

__attribute__((noinline)) void byDoubling(int columns) {
  int threads = 32;
  while (threads < columns && threads < 1024)
    threads *= 2;
  switch (columns) {
  case 32: open_rows<32><<<1, threads>>>(__LINE__); break;
  case 64: open_rows<64><<<1, threads>>>(__LINE__); break;
  case 256: open_rows<256><<<1, threads>>>(__LINE__); break;
  case 2048: open_rows<2048><<<1, threads>>>(__LINE__); break;
  default: open_rows<0><<<1, threads>>>(__LINE__);
  }
}

__attribute__((noinline)) void byRange(int n, int steps) {
  int threads = n < 100 ? 64 : n < 1000 ? 128 : 512;
  for (int i = 0; i < steps; i++)
    if (n < 50)
      open_steps<0><<<1, threads>>>(__LINE__);
    else if (n > 2000)
      open_steps<2><<<1, threads>>>(__LINE__);
    else
      open_steps<1><<<1, threads>>>(__LINE__);
}

__attribute__((noinline)) void byQuotient(int n) {
  int threads = n < 512 ? 64 : 256;
  if (n / 512 == 3)
    open_groups<3><<<1, threads>>>(__LINE__);
  if (n * n < 100)
    open_groups<0><<<1, threads>>>(__LINE__);
}

int main(int count, char **) {
  for (int n = count; n < 3000; n++) {
    byDoubling(n);
    byRange(n, count);
    byQuotient(n);
  }
  open_any<<<1, 64 * count>>>(__LINE__);
}
