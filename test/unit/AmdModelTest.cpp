#include "Analysis/Evaluate.h"
#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include <gtest/gtest.h>

using namespace occ;

namespace {
struct Case {
  const char *Arch;
  unsigned Block;
  uint64_t VGPRs, SGPRs, LDS;
  bool CUMode = false;
};

Occupancy run(const Case &C, Count PaddedVGPRs = {}, Count PaddedSGPRs = {}) {
  Resources R;
  R.VGPRs = C.VGPRs;
  R.SGPRs = C.SGPRs;
  R.SharedBytes = C.LDS;
  R.AllocatedVGPRs = PaddedVGPRs;
  R.AllocatedSGPRs = PaddedSGPRs;
  Launch L;
  L.BlockSize = C.Block;
  L.MaxBlockSize = C.Block;
  L.From = BlockSizeFrom::Kernel;
  return computeOccupancy({C.Arch, 0, C.CUMode}, R, L).value();
}

using Limiters = std::vector<Limiter>;

// The table "Where LLVM's figure differs" in docs/hardware.md.
TEST(AmdModel, WhereLLVMDiffers) {
  const std::pair<Case, double> Rows[] = {
      {{"gfx942", 64, 1, 92, 0}, 7},
      {{"gfx942", 64, 1, 106, 0}, 6},
      {{"gfx900", 256, 1, 65, 0}, 8},
      {{"gfx900", 256, 1, 81, 0}, 7},
      {{"gfx900", 256, 1, 8, 13000}, 4},
      {{"gfx90a", 256, 1, 8, 13000}, 4},
      {{"gfx942", 256, 1, 8, 13000}, 4},
      {{"gfx950", 256, 1, 8, 32768}, 4},
      {{"gfx1010", 128, 1, 8, 13000}, 9},
      {{"gfx1250", 128, 1, 8, 54000}, 5},
      {{"gfx1030", 128, 1, 8, 10752}, 11},
      {{"gfx1100", 128, 1, 8, 10752}, 11},
      {{"gfx1201", 128, 1, 8, 10752}, 11},
      {{"gfx1100", 128, 1, 8, 10752, true}, 10},
      {{"gfx90a", 1024, 96, 8, 0}, 4},
      {{"gfx90a", 1024, 72, 8, 0}, 4},
      {{"gfx1100", 1024, 120, 8, 0}, 8},
      {{"gfx942", 1024, 1, 92, 0}, 4},
      {{"gfx90a", 1024, 256, 8, 0}, 0},
      {{"gfx90a", 320, 1, 8, 0}, 7.5},
      {{"gfx90a", 64, 1, 8, 65536}, 0.25},
      {{"gfx90a", 256, 1, 8, 32768}, 2},
      {{"gfx803", 256, 1, 8, 0}, 8},
      {{"gfx1250", 128, 1, 8, 65536, true}, 5},
  };
  for (const auto &[C, PerSimd] : Rows)
    EXPECT_EQ(run(C).Waves, PerSimd * unitOf({C.Arch, 0, C.CUMode})->Simds)
        << C.Arch << " block " << C.Block << " LDS " << C.LDS;
}

TEST(AmdModel, OwnPaddingCrossesAnSGPRStep) {
  Occupancy O = run({"gfx900", 768, 0, 4, 0}, 28, 72);
  EXPECT_EQ(O.Waves, 6U * 4);
  EXPECT_EQ(O.Limiters, Limiters{Limiter::BlockSize});
}

TEST(AmdModel, PaddingForLDSIsNotTheLimiter) {
  Occupancy O = run({"gfx90a", 256, 1, 8, 32768}, 176, 104);
  EXPECT_EQ(O.Limiters, Limiters{Limiter::Shared});
  EXPECT_EQ(O.Next->Needs.SharedBytes, 21504U);
  EXPECT_EQ(O.Next->Waves, 12U);
}

TEST(AmdModel, PaddingWithoutReasonIsACap) {
  Occupancy O = run({"gfx90a", 256, 1, 8, 0}, 176, 104);
  EXPECT_EQ(O.Waves, 8U);
  EXPECT_EQ(O.Limiters, Limiters{Limiter::Attribute});
  EXPECT_FALSE(O.Next);
}

TEST(AmdModel, DynamicLDS) {
  Kernel K;
  K.Target.Arch = "gfx90a:xnack+";
  K.Resources.VGPRs = 1;
  K.Resources.SharedBytes = 1024;
  K.Launch.DynamicSharedBytes = 16384;
  evaluate(K);
  EXPECT_EQ(K.Occupancy->Waves, 12U);
  EXPECT_EQ(K.Occupancy->Next->NeedsDynamicSharedBytes, 15360U);
  EXPECT_FALSE(K.Occupancy->Next->Needs.SharedBytes);
}

TEST(AmdModel, FiguresThatUsersReported) {
  for (unsigned Block : {64, 128, 256, 512}) {
    Occupancy O = run({"gfx900", Block, 101, 103, 260});
    EXPECT_EQ(O.Waves, 8U);
    EXPECT_EQ(O.MaxWaves, 40U);
    EXPECT_EQ(O.Limiters, Limiters{Limiter::VGPRs});
  }
  EXPECT_EQ(run({"gfx900", 64, 1, 103, 0}).Waves, 24U);
  EXPECT_EQ(run({"gfx900", 256, 185, 8, 0}).percent(), 10);
  EXPECT_EQ(run({"gfx900", 257, 185, 8, 0}).Waves, 0U);
  Occupancy Cray = run({"gfx90a", 128, 128, 8, 0});
  EXPECT_EQ(Cray.Blocks, 8U);
  EXPECT_EQ(Cray.Waves, 16U);
}

TEST(AmdModel, SGPRSteps) {
  const std::pair<unsigned, unsigned> Steps[] = {
      {64, 10}, {65, 8}, {80, 8}, {81, 7}, {96, 7}, {97, 6}, {112, 6}};
  for (auto [SGPRs, PerSimd] : Steps)
    EXPECT_EQ(run({"gfx906", 64, 1, SGPRs, 0}).Waves, 4 * PerSimd) << SGPRs;
  EXPECT_EQ(run({"gfx1030", 256, 1, 108, 0}).percent(), 100);
}

TEST(AmdModel, AGPRs) {
  EXPECT_EQ(combinedVGPRs(*findAmdChip({"gfx90a"}), 65, 63), 131U);
  EXPECT_EQ(combinedVGPRs(*findAmdChip({"gfx908"}), 65, 63), 65U);
}

TEST(AmdModel, Wave64OnRDNA) {
  Resources R;
  R.VGPRs = 120;
  EXPECT_EQ(residentWaves({"gfx1100", 32}, R, {}), 48U);
  EXPECT_EQ(residentWaves({"gfx1100", 64}, R, {}), 24U);
}

TEST(AmdModel, TiesAndWorkgroupSlots) {
  Occupancy Tie = run({"gfx90a", 256, 128, 8, 16384});
  EXPECT_EQ(Tie.Limiters, (Limiters{Limiter::VGPRs, Limiter::Shared}));
  EXPECT_EQ(Tie.Next->Needs.VGPRs, 96U);
  EXPECT_EQ(Tie.Next->Needs.SharedBytes, 12800U);
  EXPECT_EQ(run({"gfx906", 128, 1, 8, 0}).Limiters, Limiters{Limiter::Blocks});
  EXPECT_EQ(run({"gfx906", 64, 1, 8, 0}).Waves, 40U);
}

TEST(AmdModel, CannotLaunch) {
  EXPECT_EQ(run({"gfx90a", 256, 1, 8, 65537}).Waves, 0U);
  EXPECT_EQ(run({"gfx1100", 256, 1, 8, 65537}).Waves, 0U);
}

TEST(AmdModel, UnknownIsNotZero) {
  Resources R;
  EXPECT_FALSE(computeOccupancy({"gfx90a"}, R, {}));
  R.VGPRs = 8;
  EXPECT_FALSE(computeOccupancy({"gfx700"}, R, {}));
}
} // namespace
