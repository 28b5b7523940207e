#include "Analysis/Evaluate.h"
#include "Analysis/Launches.h"
#include "Views/Caveats.h"

using namespace llvm;
using namespace occ;

/// A record's range was for the launch that it had then.
static void forgetRange(Kernel &K) {
  for (const Doubt &D : K.Doubts)
    if (D.Kind == DoubtKind::Range)
      erase(K.Notes, doubtText(D));
  erase_if(K.Doubts, [](const Doubt &D) { return D.Kind == DoubtKind::Range; });
}

void occ::evaluate(Kernel &K) {
  chooseLaunch(K);
  K.Occupancy = computeOccupancy(K.Target, K.Resources, K.Launch);
  if (!K.Occupancy || K.Alternatives.empty())
    return;
  forgetRange(K);
  for (Alternative &Other : K.Alternatives)
    if (auto Theirs = computeOccupancy(K.Target, Other.Resources, K.Launch);
        Theirs && Theirs->Waves < K.Occupancy->Waves) {
      std::swap(K.Resources, Other.Resources);
      K.Occupancy = Theirs;
      for (Alternative &Any : K.Alternatives)
        if (Any.Why == Influence::Alone || Any.Why == Influence::NotAlone)
          Any.Why = Influence::OtherKernels;
      if (K.Explain)
        K.Explain = nothingToExplain(
            "the trial explained code with a better occupancy at this launch; "
            "explain the linked program instead");
    }

  Occupancy &O = *K.Occupancy;
  std::vector<Influence> Reasons;
  // The program with no other kernel comes last, and counts only if it widens
  // the range.
  for (const Alternative &Other : K.Alternatives)
    if (auto Theirs = computeOccupancy(K.Target, Other.Resources, K.Launch);
        Theirs &&
        Theirs->Waves > (Other.Why == Influence::Alone ? O.most() : O.Waves)) {
      O.LeastWaves = O.Waves;
      O.MostWaves = std::max(O.most(), Theirs->Waves);
      if (!is_contained(Reasons, Other.Why))
        Reasons.push_back(Other.Why);
    }
  if (Reasons.empty())
    return;
  sort(Reasons);
  K.Doubts.push_back({DoubtKind::Range, rangeText(O, Reasons)});
  K.Notes.push_back(doubtText(K.Doubts.back()));
}
