// The curves, found by bisection, against the model asked at every value.

#include "Hardware/Curves.h"
#include "Analysis/Evaluate.h"
#include "Hardware/Limits.h"
#include "Hardware/Occupancy.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace occ;

static unsigned wavesAt(const Curve &C, uint64_t Value) {
  auto Found = find_if(C, [&](CurvePoint S) { return Value <= S.UpTo; });
  return Found == C.end() ? 0 : Found->Waves;
}

static unsigned waves(const Kernel &K) {
  return residentWaves(K.Target, K.Resources, K.Launch);
}

TEST(Curves, EqualTheModel) {
  for (StringRef Chip : knownProcessors()) {
    SCOPED_TRACE(Chip.str());
    Kernel K;
    K.Target.Arch = Chip;
    auto Registers =
        K.Target.isNvidia() ? &Resources::Registers : &Resources::VGPRs;
    K.Resources.*Registers = 44;
    K.Resources.SharedBytes = 3000;
    K.Launch.BlockSize = 96;
    K.Launch.MaxBlockSize = 700;

    Curve C = registerCurve(K.Target, K.Resources, K.Launch);
    Kernel Tried = K;
    for (unsigned Value = 1; Value <= 1100; ++Value) {
      Tried.Resources.*Registers = Value;
      ASSERT_EQ(wavesAt(C, Value), waves(Tried)) << Value << " registers";
    }
    C = sharedCurve(K.Target, K.Resources, K.Launch);
    Tried = K;
    for (uint64_t Edge = 0; Edge <= sharedPerBlock(K.Target); Edge += 128)
      for (uint64_t Value : {Edge, Edge + 1}) {
        Tried.Resources.SharedBytes = Value;
        ASSERT_EQ(wavesAt(C, Value), waves(Tried)) << Value << " bytes";
      }
    C = blockSizeCurve(K.Target, K.Resources, K.Launch);
    Tried = K;
    for (unsigned Value = 1; Value <= LargestBlock; ++Value) {
      Tried.Launch.BlockSize = Value;
      ASSERT_EQ(wavesAt(C, Value), waves(Tried)) << Value << " threads";
    }
  }
}

TEST(Curves, PassThroughAPaddedKernelAndItsNextLevel) {
  Kernel K;
  K.Target.Arch = "gfx90a";
  K.Resources.VGPRs = 4;
  K.Resources.SharedBytes = 32768;
  K.Resources.AllocatedVGPRs = 169;
  K.Launch.MaxBlockSize = 256;
  evaluate(K);
  EXPECT_EQ(wavesAt(registerCurve(K.Target, K.Resources, K.Launch), 4), 8U);
  EXPECT_EQ(wavesAt(sharedCurve(K.Target, K.Resources, K.Launch), 32768), 8U);
  EXPECT_EQ(wavesAt(sharedCurve(K.Target, K.Resources, K.Launch),
                    *K.Occupancy->Next->Needs.SharedBytes),
            12U);
}
