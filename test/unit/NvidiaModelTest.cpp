#include "Hardware/Limits.h"
#include "Hardware/Occupancy.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <cuda_occupancy.h>
#include <gtest/gtest.h>
#include <random>

using namespace llvm;
using namespace occ;

namespace {
/// What the header must be told, kept apart from the product's own table: the
/// figures of the CUDA programming guide.
struct Device {
  int SM, Threads, SharedKiB, OptInKiB, RegistersPerBlock = 65536;
};
const Device Devices[] = {
    {50, 2048, 64, 48},    {52, 2048, 96, 48},    {53, 2048, 64, 48, 32768},
    {60, 2048, 64, 48},    {61, 2048, 96, 48},    {62, 2048, 64, 48, 32768},
    {70, 2048, 96, 96},    {72, 2048, 96, 96},    {75, 1024, 64, 64},
    {80, 2048, 164, 163},  {86, 1536, 100, 99},   {87, 1536, 164, 163},
    {88, 1536, 100, 99},   {89, 1536, 100, 99},   {90, 2048, 228, 227},
    {100, 2048, 228, 227}, {101, 1536, 228, 227}, {103, 2048, 228, 227},
    {110, 1536, 228, 227}, {120, 1536, 100, 99},  {121, 1536, 100, 99}};

cudaOccDeviceProp propertiesOf(const Device &D) {
  cudaOccDeviceProp P;
  P.computeMajor = D.SM / 10;
  P.computeMinor = D.SM % 10;
  P.maxThreadsPerBlock = 1024;
  P.maxThreadsPerMultiprocessor = D.Threads;
  P.regsPerBlock = D.RegistersPerBlock;
  P.regsPerMultiprocessor = 65536;
  P.warpSize = 32;
  P.sharedMemPerBlock = 48 * 1024;
  P.sharedMemPerMultiprocessor = D.SharedKiB * 1024;
  P.sharedMemPerBlockOptin = D.OptInKiB * 1024;
  P.reservedSharedMemPerBlock = D.SM >= 80 ? 1024 : 0;
  P.numSms = 1;
  return P;
}

TEST(NvidiaModel, AgreesWithCudaOccupancyHeader) {
  ASSERT_EQ(std::size(Devices), size_t(count_if(knownProcessors(), [](auto N) {
              return N.starts_with("sm_");
            })));
  std::mt19937 Random(2026); // NOLINT(bugprone-random-generator-seed)
  auto UpTo = [&](unsigned Most) { return int(Random() % (Most + 1)); };
  for (unsigned I = 0; I < 1050000; ++I) {
    const Device &D = Devices[I % std::size(Devices)];
    cudaOccFuncAttributes F;
    F.numRegs = UpTo(255);
    F.sharedSizeBytes = UpTo(1) ? 0 : UpTo(UpTo(48 * 1024));
    F.numBlockBarriers = UpTo(UpTo(16));
    F.maxThreadsPerBlock = UpTo(1) ? 1024 : 1 + UpTo(1023);
    F.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    F.maxDynamicSharedSizeBytes = UpTo(1) ? 0 : UpTo(UpTo(240 * 1024));
    size_t Dynamic = F.maxDynamicSharedSizeBytes;

    Gpu Target{"sm_" + std::to_string(D.SM) + (I % 5 ? "" : I % 2 ? "a" : "f")};
    Resources R;
    R.Registers = F.numRegs;
    R.SharedBytes = F.sharedSizeBytes;
    R.Barriers = F.numBlockBarriers;
    Launch L;
    L.BlockSize = 1 + UpTo(F.maxThreadsPerBlock - 1);
    L.MaxBlockSize = F.maxThreadsPerBlock;
    L.DynamicSharedBytes = Dynamic;

    cudaOccDeviceProp P = propertiesOf(D);
    cudaOccDeviceState State;
    cudaOccResult Theirs = {};
    int Grid = 0, Best = 0;
    ASSERT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&Theirs, &P, &F, &State,
                                                      L.BlockSize, Dynamic),
              CUDA_OCC_SUCCESS);
    ASSERT_EQ(cudaOccMaxPotentialOccupancyBlockSize(&Grid, &Best, &P, &F,
                                                    &State, Dynamic),
              CUDA_OCC_SUCCESS);
    Limits Ours = limitsOf(Target, R, L);
    auto Limit = [&](Limiter Which) {
      return int(Ours[Which].value_or(INT_MAX));
    };
    ASSERT_EQ(std::make_tuple(int(Ours.resident()), Limit(Limiter::Registers),
                              Limit(Limiter::Shared), Limit(Limiter::BlockSize),
                              Limit(Limiter::Blocks), Limit(Limiter::Barriers),
                              int(bestBlock(Target, R, L).BlockSize)),
              std::make_tuple(Theirs.activeBlocksPerMultiprocessor,
                              Theirs.blockLimitRegs, Theirs.blockLimitSharedMem,
                              Theirs.blockLimitWarps, Theirs.blockLimitBlocks,
                              Theirs.blockLimitBarriers, Best))
        << "case " << I << " on " << Target.Arch;
  }
}

TEST(NvidiaModel, BestBlockSizeFromALibgompLog) {
  Resources R;
  R.SharedBytes = 432;
  R.Registers = 33;
  EXPECT_EQ(bestBlock({"sm_70"}, R, {}).BlockSize, 768U);
  R.Registers = 32;
  EXPECT_EQ(bestBlock({"sm_70"}, R, {}).BlockSize, 1024U);
}

// test/gpu/measure.cu wrote this file on a real card.
TEST(NvidiaModel, AgreesWithAnH100) {
  auto File = cantFail(readFile(OCC_TEST_DATA "/h100.tsv"));
  unsigned Rows = 0;
  for (StringRef Line : split(File->getBuffer(), '\n')) {
    if (!Line.starts_with("sm_"))
      continue;
    SmallVector<StringRef> Cells(split(Line, '\t'));
    auto Cell = [&](unsigned I) { return std::stoul(Cells[I].str()); };
    Resources R;
    Launch L;
    R.Registers = Cell(1);
    R.SharedBytes = Cell(2);
    R.Barriers = Cell(3);
    L.BlockSize = Cell(4);
    L.DynamicSharedBytes = Cell(5);
    Gpu Target{Cells[0].str()};
    EXPECT_EQ(limitsOf(Target, R, L).resident(), Cell(6)) << Line.str();
    EXPECT_EQ(bestBlock(Target, R, L).BlockSize, Cell(7)) << Line.str();
    ++Rows;
  }
  EXPECT_GT(Rows, 1000U);
}
} // namespace
