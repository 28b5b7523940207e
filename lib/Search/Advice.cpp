#include "Search/Advice.h"
#include "Search/Search.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;
using namespace occ;

/// What explain says about the attempt \p A for one of its patients.
static Explanation adviceFrom(const Attempt &A, const Patient &P) {
  const Kernel &K = (*A.Before)[P.Index], &After = A.After[P.Index];
  const Verdict &V = A.Verdicts[P.Index];
  bool IsLimit = A.Cure->Reach == Reach::Kernel;
  Explanation Part;
  if (!After.Occupancy) {
    for (const Doubt &D : After.Doubts)
      if (IsLimit && D.Kind == DoubtKind::Failed && Part.Hints.empty())
        Part.Hints = {{HintKind::LimitFailed, D.Detail, P.Proposed.Limit}};
    return Part;
  }
  if (!A.Cure->AnswersCause && (!V.gainsWaves() || V.spillsMoreToMemory()))
    return Part;
  TriedAdvice &Advice = Part.Tried.emplace_back(
      TriedAdvice{A.Cure->Name.str(), IsLimit ? P.Proposed.Limit : A.Limit,
                  After.Occupancy->Waves, After.Resources, P.Proposed.How});
  Advice.Risk = A.Cure->Risk;
  Advice.ForBlockSize = K.Launch.BlockSize;
  Advice.ForDynamicSharedBytes = K.Launch.DynamicSharedBytes.value_or(0);
  if (V.gains())
    Advice.Flags = A.Change.flagsFor(K);
  // A bound may or may not change the block size, so count the worse size.
  if (Launch Bounded = After.Launch; P.Proposed.BlockSize) {
    Advice.Waves = UINT_MAX;
    for (unsigned Size :
         {K.Launch.BlockSize, unsigned(*P.Proposed.BlockSize)}) {
      Bounded.BlockSize = Size;
      Advice.Waves = std::min(
          Advice.Waves, residentWaves(K.Target, After.Resources, Bounded));
    }
  }
  return Part;
}

JobResult occ::runWithAdvice(const Job &J, const RunJob &Run) {
  JobResult Result = Run(J);
  if (!J.Settings.wantsAdvice() || !Result.Problem.empty() ||
      !is_contained({JobKind::Compile, JobKind::Recompile, JobKind::Ptx},
                    J.Kind))
    return Result;
  TrialBuilder Build;
  Build.Start = kernelsOf(J, Result);
  Build.addTrial(J, [&](const Job &Changed) {
    JobResult Outcome = Run(Changed);
    append_range(Result.Transcript, Outcome.Transcript);
    return Outcome;
  });
  SearchOptions Options;
  Options.AllowsPromises = J.Settings.AllowsOversubscription;
  SearchResult Found = search(Build, Options);

  // A later attempt at a cure has a higher threshold, and replaces the earlier.
  std::map<std::pair<size_t, const Cure *>, Explanation> Parts;
  for (const Attempt &A : Found.Attempts)
    for (const Patient &P : A.Patients)
      Parts[{P.Index, A.Cure}] = adviceFrom(A, P);
  StringMap<FactSet *> ByInput;
  for (auto [Input, Set] : zip_equal(J.Inputs, Result.Facts))
    ByInput.try_emplace(Input.Name, &Set);
  for (auto &[About, Part] : Parts) {
    const Kernel &K = Build.Start[About.first];
    KernelFacts Facts{Evidence::Advice, K.Symbol};
    Facts.Explain = std::move(Part);
    ByInput[K.Input]->add({Facts});
  }
  return Result;
}
