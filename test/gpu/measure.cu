// Asks a real NVIDIA GPU for the occupancy of a range of kernels and launches,
// and prints the table that NvidiaModelTest reads:
//
//   nvcc -arch=native test/gpu/measure.cu -o measure && ./measure

#include <cstdio>
#include <cstdlib>
#include <random>

template <int Values, int SharedWords, int Barriers>
__global__ void probe(volatile float *P) {
  float Held[Values];
#pragma unroll
  for (int I = 0; I < Values; ++I)
    Held[I] = P[threadIdx.x + I];
  if constexpr (SharedWords > 0) {
    __shared__ volatile float Tile[SharedWords];
    Tile[threadIdx.x % SharedWords] = Held[0];
    Held[0] = Tile[blockIdx.x % SharedWords];
  }
  if constexpr (Barriers > 0)
    asm volatile("bar.sync %0;" ::"n"(Barriers - 1));
#pragma unroll
  for (int I = 0; I < Values; ++I)
    P[threadIdx.x + I] = Held[Values - 1 - I];
}

static void check(cudaError_t Status) {
  if (Status != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(Status));
    exit(1);
  }
}

static cudaDeviceProp Device;
static std::mt19937 Random(2026);

template <int Values, int SharedWords, int Barriers> void measure() {
  auto *Kernel = probe<Values, SharedWords, Barriers>;
  cudaFuncAttributes Used;
  check(cudaFuncGetAttributes(&Used, Kernel));
  int MostDynamic = Device.sharedMemPerBlockOptin - Used.sharedSizeBytes;
  check(cudaFuncSetAttribute(
      Kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, MostDynamic));
  for (int Row = 0; Row < 40; ++Row) {
    int Block = Row % 2 ? 32 << Random() % 6 : 1 + Random() % 1024;
    int Dynamic = Row % 3 ? 0 : Random() % (1 + Random() % MostDynamic);
    int Blocks = 0, Grid = 0, Best = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, Kernel, Block,
                                                        Dynamic));
    check(cudaOccupancyMaxPotentialBlockSize(&Grid, &Best, Kernel, Dynamic));
    printf("sm_%d%d\t%d\t%zu\t%d\t%d\t%d\t%d\t%d\n", Device.major, Device.minor,
           Used.numRegs, Used.sharedSizeBytes, Barriers, Block, Dynamic, Blocks,
           Best);
  }
}

template <int... Values> void measureAll() {
  (measure<Values, 0, 0>(), ...);
  (measure<Values, 777, 1>(), ...);
  (measure<Values, 12288, 3>(), ...);
  (measure<Values, 0, 11>(), ...);
}

int main() {
  int Driver = 0;
  check(cudaGetDeviceProperties(&Device, 0));
  check(cudaDriverGetVersion(&Driver));
  printf("# %s, CUDA driver %d.%d\n", Device.name, Driver / 1000,
         Driver % 1000 / 10);
  puts("arch\tregisters\tshared\tbarriers\tblock\tdynamic\tblocks\tbest_block");
  measureAll<2, 22, 30, 45, 66, 90, 150, 240>();
}
