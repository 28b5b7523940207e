#include "Analysis/Evaluate.h"
#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include <gtest/gtest.h>
#include <random>

using namespace occ;

namespace {
class CutProperty : public testing::Test {
  std::mt19937 Random{2026}; // NOLINT(bugprone-random-generator-seed)
  std::vector<llvm::StringRef> Chips = knownProcessors();

  unsigned upTo(unsigned Most) { return Random() % (Most + 1); }
  unsigned sometimes(unsigned Most) { return upTo(2) ? 0 : upTo(Most); }

protected:
  Kernel randomKernel() {
    Kernel K;
    K.Target = {Chips[upTo(Chips.size() - 1)].str(), upTo(1) ? 32U : 64U,
                upTo(1) == 0};
    Resources &R = K.Resources;
    if (K.Target.isNvidia()) {
      R.Registers = 1 + upTo(254);
      R.Barriers = sometimes(16);
    } else {
      R.VGPRs = 1 + upTo(findAmdChip(K.Target)->MaxVGPRs - 1);
      R.SGPRs = upTo(108);
      if (upTo(7) == 0)
        R.AllocatedVGPRs = *R.VGPRs + upTo(64);
    }
    R.SharedBytes = sometimes(70000);
    K.Launch.DynamicSharedBytes = sometimes(40000);
    K.Launch.BlockSize = upTo(1) ? 32 << upTo(5) : 1 + upTo(1023);
    K.Launch.From = BlockSizeFrom::User;
    evaluate(K);
    return K;
  }
};

unsigned wavesAfter(Kernel K, const NextLevel &Cut) {
  applyCut(K.Target, Cut, K.Resources, K.Launch);
  return residentWaves(K.Target, K.Resources, K.Launch);
}

TEST_F(CutProperty, TheCutIsEnoughAndNoUnitLessIs) {
  unsigned Advised = 0;
  for (unsigned I = 0; I < 100000; ++I) {
    Kernel K = randomKernel();
    const Occupancy &O = *K.Occupancy;
    ASSERT_EQ(O.Limiters.empty(), O.Waves == O.MaxWaves) << "case " << I;
    if (!O.Next)
      continue;
    ++Advised;
    ASSERT_GT(O.Next->Waves, O.Waves) << "case " << I;
    ASSERT_EQ(wavesAfter(K, *O.Next), O.Next->Waves) << "case " << I;

    NextLevel Less = *O.Next;
    std::vector<Count *> Parts = {&Less.NeedsDynamicSharedBytes};
    for (const ResourceField &Field : ResourceFields)
      Parts.push_back(&(Less.Needs.*Field.Member));
    for (Count *Part : Parts) {
      if (!*Part)
        continue;
      ++**Part;
      ASSERT_LT(wavesAfter(K, Less), O.Next->Waves) << "case " << I;
      --**Part;
    }
  }
  EXPECT_GT(Advised, 50000U);
}
} // namespace
