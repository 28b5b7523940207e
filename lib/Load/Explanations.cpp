#include "Load/Explanations.h"

using namespace llvm;
using namespace occ;

std::vector<std::string> occ::explainImage(FactSet &Set, StringRef Image,
                                           const InputOptions &Options,
                                           const Workers &Installed) {
  AnalysisOptions How;
  How.Arch = Options.Arch;
  How.ShowRuntime = Options.ShowRuntime;
  StringSet<> Wanted;
  for (const Kernel &K : analyzeOne(Set, Options.Settings, How))
    Wanted.insert(K.Symbol);
  if (Wanted.empty())
    return {};
  Job J;
  J.Kind = JobKind::Explain;
  J.Inputs = {{Set.Input, Image}};
  J.Settings = Options.Settings;
  copy_if(Set.Facts, std::back_inserter(J.Known),
          [&](const KernelFacts &F) { return Wanted.contains(F.Symbol); });
  JobResult Result = Installed.run(J, /*Producer=*/0);
  Set.add(Result.Facts.front().Facts);
  // A failure costs only the explanation. The numbers stand.
  for (const KernelFacts &F : Result.Facts.front().Facts)
    Wanted.erase(F.Symbol);
  if (!Result.Problem.empty())
    for (StringRef Symbol : Wanted.keys()) {
      Set.Facts.push_back({Evidence::Disassembly, Symbol.str()});
      Set.Facts.back().Explain = onlyHint({HintKind::Failed, Result.Problem});
    }
  return std::move(Result.Transcript);
}

void occ::explainSilence(MutableArrayRef<Kernel> Kernels,
                         const StringSet<> &Records) {
  for (Kernel &K : Kernels)
    if (!K.Explain)
      K.Explain =
          onlyHint({!K.Resources.vectorRegisters() ? HintKind::NoCode
                    : Records.contains(K.Input)    ? HintKind::NotRecorded
                                                   : HintKind::Unreadable});
}
