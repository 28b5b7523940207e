// Ways to launch a kernel. Each launch passes its own line.
#include "launch.h"
#define KERNEL(NAME) __global__ void NAME(int line) {}
#define NOINLINE __attribute__((noinline))

KERNEL(plain) KERNEL(three) KERNEL(member) KERNEL(changed) KERNEL(computed) KERNEL(thrice) KERNEL(global)
KERNEL(by_value) KERNEL(by_reference) KERNEL(left) KERNEL(right)
KERNEL(chosen) KERNEL(small) KERNEL(large) KERNEL(by_api) KERNEL(in_lambda) KERNEL(inner)
KERNEL(open_size) KERNEL(open_once) KERNEL(open_escape) KERNEL(open_loop) KERNEL(open_outer) KERNEL(switched) KERNEL(open_halved)
extern "C" KERNEL(in_c)
static KERNEL(local)
namespace ns1 { KERNEL(scoped) }
namespace { KERNEL(unnamed) }
template <int N> KERNEL(sized)
template <typename F> __global__ void each(int line, F f) {}
__global__ void dynamic(int line) { extern __shared__ float s[]; s[LANE] = line; }
__global__ void open_dynamic(int line) { extern __shared__ float s[]; s[LANE] = line; }

volatile int one = 1;
const dim3 Tile(8, 8);
NOINLINE void widen(dim3 &block) { block.y += one; }

static NOINLINE void withValue(int threads) { by_value<<<1, threads>>>(__LINE__); }
static NOINLINE void withReference(const dim3 &block) { by_reference<<<1, block>>>(__LINE__); }
template <typename Kernel> NOINLINE void launch(Kernel kernel, int threads, int line) { kernel<<<2, threads>>>(line); }
template <int N> void withTemplate() { sized<N><<<1, N>>>(__LINE__); }
static NOINLINE void dispatch(int threads) {
  switch (threads) {
  case 64: small<<<1, threads>>>(__LINE__); break;
  case 512: large<<<1, threads>>>(__LINE__); break;
  }
}
static NOINLINE void either(bool which) {
  if (which)
    left<<<3, 96>>>(__LINE__);
  else
    right<<<3, 160>>>(__LINE__);
  chosen<<<1, which ? 32 : 640>>>(__LINE__);
}
NOINLINE void halve(int power) { int size = 1 << power; for (; power > 8; --power, size /= 2) one = 1; open_halved<<<1, size>>>(__LINE__); }
static inline int nested(int line) { inner<<<1, 48>>>(__LINE__); return line; }

// A launch of an unknown pointer can be of any kernel whose address was handed on.
#ifdef TABLE
KERNEL(open_table)
void (*volatile table[])(int) = {open_table};
static void throughPointers() {
  open_table<<<1, 64>>>(__LINE__);
  table[0]<<<1, 128>>>(__LINE__);
}
#else
KERNEL(passed) KERNEL(passed_too)
static void throughPointers() {
  launch(passed, 448, __LINE__);
  launch(passed_too, 576, __LINE__);
}
#endif

int main() {
  plain<<<1000, 64>>>(__LINE__);
  three<<<dim3(2, 3, 4), dim3(4, 8, 2)>>>(__LINE__);
  dim3 block;
  block.x = 32;
  block.y = 4;
  member<<<one, block>>>(__LINE__);
  block.y = 6;
  changed<<<1, block>>>(__LINE__);
  int n = 1 << 20, threads = 96 * 2;
  computed<<<(n + threads - 1) / threads, threads>>>(__LINE__);
  thrice<<<1, 64>>>(__LINE__);
  thrice<<<1, 128>>>(__LINE__);
  thrice<<<1, 64>>>(__LINE__);
  global<<<1, Tile>>>(__LINE__);
  dynamic<<<1, 256, 1024 * sizeof(float)>>>(__LINE__);
  in_c<<<1, 33>>>(__LINE__);
  local<<<1, 34>>>(__LINE__);
  ns1::scoped<<<1, 35>>>(__LINE__);
  unnamed<<<1, 36>>>(__LINE__);
  withValue(320);
  withValue(384);
  withReference(dim3(16, 7));
  throughPointers();
  withTemplate<128>();
  withTemplate<192>();
  dispatch(64);
  dispatch(512);
  either(one);
  either(!one);
  each<<<1, 37>>>(__LINE__, [] __device__(int i) {});
  each<<<1, 38>>>(__LINE__, [] __device__(int i) {});
  [] { in_lambda<<<1, 39>>>(__LINE__); }();
  int line = __LINE__ + 2;
  void *arguments[] = {&line};
  API(LaunchKernel)((void *)by_api, dim3(5), dim3(20, 2), arguments, 0, 0);

  // Only a run shows these.
  open_size<<<1, 64 * one>>>(__LINE__);
  open_once<<<1, 64>>>(__LINE__);
  open_once<<<1, 128 * one>>>(__LINE__);
  open_dynamic<<<1, 64, 100 * one>>>(__LINE__);
  dim3 grown(32);
  widen(grown);
  open_escape<<<1, grown>>>(__LINE__);
  for (int wide = 64; wide < 300 * one; wide *= 2)
    open_loop<<<1, wide>>>(__LINE__);
  halve(20);
  // The size follows from the case, once the optimizer has removed the variables.
  int power = 5 * one, size = 1 << power;
#ifndef __OPTIMIZE__
  size = 32;
#endif
  switch (power) { case 5: switched<<<1, size>>>(__LINE__); break; case 6: one = 2; break; case 8: one = 3; }
  open_outer<<<1, 80>>>(nested(__LINE__));
}
