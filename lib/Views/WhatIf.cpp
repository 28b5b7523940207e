// The answer of `calc`, as text.

#include "Hardware/Curves.h"
#include "Hardware/Limits.h"
#include "Hardware/Occupancy.h"
#include "Support/Text.h"
#include "Views/Formats.h"
#include "Words/Caveats.h"
#include "Words/LaunchText.h"
#include "Words/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace occ;

static std::string fullLevelText(const Kernel &K, unsigned Waves) {
  if (Waves == 0)
    return "cannot launch";
  return percentText(*K.Occupancy, Waves) + " (" +
         wavesText(K.Target, *K.Occupancy, Waves) + ")";
}

static uint64_t sharedBytes(const Kernel &K) {
  return K.Resources.SharedBytes.value_or(0) +
         K.Launch.DynamicSharedBytes.value_or(0);
}

static void printAnswer(raw_ostream &OS, const Kernel &K, StringRef Product,
                        const Screen &On) {
  const Occupancy &O = *K.Occupancy;
  Unit U = *unitOf(K.Target);
  auto Line = [&](std::string Label, const Twine &Text) {
    Label.resize(StringRef("Best block size: ").size(), ' ');
    printWrapped(OS, Label, Text.str(), On);
  };
  Line("Chip:", K.Target.Arch +
                    (Product.empty() ? "" : " (" + Product.str() + ")") + ", " +
                    Twine(U.MaxWaves) + " " + K.Target.terms().Wave.str() +
                    "s of " + Twine(U.WaveSize) + " per " + U.Name);
  Line("Block size:",
       Twine(K.Launch.BlockSize) +
           (K.Launch.From == BlockSizeFrom::Assumed ? " (assumed)" : ""));
  if (O.Waves == 0)
    Line("Occupancy:", "cannot launch: " + whyNoLaunch(K));
  else
    Line("Occupancy:", (K.isUpperBound() ? "at most " : "") +
                           fullLevelText(K, O.Waves) + ", " +
                           counted(O.Blocks, "block") + " per " + U.Name);
  if (!O.Limiters.empty())
    Line("Limited by:", limitersText(K.Target, O));
  if (O.Next)
    Line("Next level:", needsText(K.Target, *O.Next) + " would give " +
                            fullLevelText(K, O.Next->Waves));
  if (BestBlock Best = bestBlock(K.Target, K.Resources, K.Launch); Best.Waves)
    Line("Best block size:",
         Twine(Best.BlockSize) + ", for " + fullLevelText(K, Best.Waves) +
             (Best.Waves == O.Waves ? ", the same as now" : ""));
  for (const std::string &Caveat : caveats(K))
    Line("Note:", Caveat);
}

/// A table of the occupancy that each resource would allow as the only limit.
static Grid ownLimits(const Kernel &K) {
  const Resources &R = K.Resources;
  Unit U = *unitOf(K.Target);
  Limits L = limitsOf(K.Target, R, K.Launch);
  unsigned BlockWaves = divideCeil(K.Launch.BlockSize, U.WaveSize);
  Grid G{{{"Resource"},
          {"Used", Column::Number},
          {"Blocks/" + U.Name.str(), Column::Number},
          {"Alone allows"}},
         {}};
  auto Add = [&](Limiter Which, const std::string &Used) {
    Occupancy Only;
    Only.Limiters = {Which};
    std::optional<unsigned> Blocks = L[Which];
    // The resident waves cannot exceed the unit's wave slots.
    unsigned Waves =
        std::min(Blocks.value_or(U.MaxWaves) * BlockWaves, U.MaxWaves);
    G.Rows.push_back(
        {{limitersText(K.Target, Only), Used,
          Blocks ? utostr(*Blocks) : "no limit", fullLevelText(K, Waves)},
         is_contained(K.Occupancy->Limiters, Which) ? Tone::Warning
                                                    : Tone::Plain});
  };
  for (auto [Which, Used] : {std::pair(Limiter::VGPRs, R.VGPRs),
                             {Limiter::SGPRs, R.SGPRs},
                             {Limiter::Registers, R.Registers},
                             {Limiter::Barriers, R.Barriers}})
    if (Used)
      Add(Which, utostr(*Used));
  Add(Limiter::Shared, utostr(sharedBytes(K)) + " B");
  Add(Limiter::BlockSize, utostr(K.Launch.BlockSize));
  Add(Limiter::Blocks, "");
  return G;
}

/// A table of the steps of \p C. Of a long curve, it has the ten around \p Now.
static Grid stepsOf(const Kernel &K, const std::string &Title, const Curve &C,
                    Count Now) {
  constexpr size_t MostRows = 10;
  size_t Current =
      partition_point(C,
                      [&](CurvePoint S) { return S.UpTo < Now.value_or(0); }) -
      C.begin();
  size_t End = std::min(C.size(), std::max(Current + MostRows / 2, MostRows));
  Grid G{{{Title + " up to", Column::Number}, {"Occupancy"}, {""}}, {}};
  for (size_t I = End - std::min(End, MostRows); I < End; ++I)
    G.Rows.push_back({{utostr(C[I].UpTo), fullLevelText(K, C[I].Waves),
                       Now && I == Current ? "<- now" : ""}});
  return G;
}

void occ::printWhatIf(raw_ostream &OS, const View &V) {
  const Kernel &K = V.Kernels.front();
  bool Nvidia = K.Target.isNvidia();
  printAnswer(OS, K, V.Product, V.On);
  ownLimits(K).print(OS << '\n', V.On);
  if (Curve C = registerCurve(K.Target, K.Resources, K.Launch); C.size() > 1)
    stepsOf(K, Nvidia ? "Registers" : "VGPRs", C, K.Resources.vectorRegisters())
        .print(OS << '\n', V.On);
  if (Curve C = sharedCurve(K.Target, K.Resources, K.Launch);
      C.size() > 1 && sharedBytes(K))
    stepsOf(K, Nvidia ? "Shared bytes" : "LDS bytes", C, sharedBytes(K))
        .print(OS << '\n', V.On);
}
