#include "Hardware/Curves.h"
#include "Hardware/Limits.h"
#include "Hardware/Occupancy.h"

using namespace llvm;
using namespace occ;

static void extend(Curve &C, CurvePoint S) {
  if (!C.empty() && C.back().Waves == S.Waves)
    C.back().UpTo = S.UpTo;
  else
    C.push_back(S);
}

/// Adds the curve's steps after \p Low and up to \p High. Bisection finds them
/// all, because the occupancy never rises as the value grows.
static void bisect(Curve &C, CurvePoint Low, CurvePoint High,
                   function_ref<CurvePoint(uint64_t)> At) {
  if (Low.Waves == High.Waves || High.UpTo - Low.UpTo == 1)
    return extend(C, High);
  CurvePoint Middle = At(Low.UpTo + (High.UpTo - Low.UpTo) / 2);
  bisect(C, Low, Middle, At);
  bisect(C, Middle, High, At);
}

/// Builds the curve from \p Least to \p Most. \p Ask sets the varied resource.
static Curve trace(const Gpu &Target, const Resources &Used, const Launch &How,
                   uint64_t Least, uint64_t Most,
                   function_ref<void(NextLevel &, uint64_t)> Ask) {
  auto At = [&](uint64_t Value) {
    NextLevel Change;
    Ask(Change, Value);
    Resources CutUsed = Used;
    Launch CutHow = How;
    applyCut(Target, Change, CutUsed, CutHow);
    return CurvePoint{Value, residentWaves(Target, CutUsed, CutHow)};
  };
  Curve C = {At(Least)};
  bisect(C, C.front(), At(Most), At);
  return C;
}

Curve occ::registerCurve(const Gpu &Target, const Resources &Used,
                         const Launch &How) {
  constexpr unsigned MostOnNvidia = 255;
  const AmdChip *Amd = findAmdChip(Target);
  return trace(Target, Used, How, 1, Amd ? Amd->MaxVGPRs : MostOnNvidia,
               [&](NextLevel &Change, uint64_t Value) {
                 (Amd ? Change.Needs.VGPRs : Change.Needs.Registers) = Value;
               });
}

Curve occ::sharedCurve(const Gpu &Target, const Resources &Used,
                       const Launch &How) {
  uint64_t Static = Used.SharedBytes.value_or(0);
  return trace(Target, Used, How, 0, sharedPerBlock(Target),
               [&](NextLevel &Change, uint64_t Total) {
                 Change.NeedsDynamicSharedBytes =
                     Total - std::min(Total, Static);
                 if (Total < Static)
                   Change.Needs.SharedBytes = Total;
               });
}

Curve occ::blockSizeCurve(const Gpu &Target, const Resources &Used,
                          const Launch &How) {
  Launch Tried = How;
  uint64_t Largest = std::clamp<uint64_t>(
      How.RequiredBlockSize.value_or(How.MaxBlockSize.value_or(LargestBlock)),
      1, LargestBlock);
  Tried.RequiredBlockSize.reset();
  unsigned WaveSize = unitOf(Target)->WaveSize;
  Curve C;
  for (uint64_t Size = 0; Size < Largest;) {
    Tried.BlockSize = Size = std::min(Size + WaveSize, Largest);
    extend(C, {Size, residentWaves(Target, Used, Tried)});
  }
  return C;
}
