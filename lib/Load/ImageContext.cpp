#include "Load/ImageContext.h"
#include "Launch/Triton.h"
#include "Object/AmdLDS.h"
#include "Object/DebugLines.h"
#include "Object/PtxText.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace occ;

/// nvcc keeps the PTX beside the cubin that was made from it. The PTX shows
/// alloca and dynamic shared memory, and the cubin does not. A library's PTX is
/// skipped, because there is too much of it.
static FactList factsInPtxBeside(const FactSet &Set, const Piece &From) {
  FactList Facts;
  if (Set.Facts.empty() || (From.In == Host::Linked && !From.HostHasMain) ||
      formatOf(From.Bytes) != Format::Fatbin)
    return Facts;
  // Ask for a chip that no cubin has, so that unpack() returns the PTX.
  if (std::optional<Unpacked> Inside =
          expectedToOptional(unpack(From.Bytes, "sm_999")))
    for (const DeviceImage &Image : Inside->Images)
      if (Image.Kind == Format::Ptx &&
          ptxTarget(Image.Bytes) == Set.Facts.front().Target.Arch)
        for (const KernelFacts &F : outlinePtx(Image.Bytes).Kernels) {
          KernelFacts &Own =
              Facts.emplace_back(KernelFacts{Evidence::Ptx, F.Symbol});
          Own.AllocatesStack = F.AllocatesStack;
          Own.DynamicShared = F.DynamicShared;
        }
  return Facts;
}

Error occ::addContext(FactSet &Set, const DeviceImage &Image,
                      const Piece &From) {
  Set.Input = From.Name;
  Set.In = From.In == Host::None ? FactSet::Place::Standalone
                                 : FactSet::Place::Embedded;
  FactList More;
  if (Image.Kind == Format::AmdCodeObject || Image.Kind == Format::Cubin)
    More = readDebugLines(Image.Bytes, Set.Facts);
  if (Image.Kind == Format::Cubin)
    append_range(More, factsInPtxBeside(Set, From));
  std::optional<KernelFacts> Triton;
  Error Status = From.In == Host::None
                     ? readTritonLaunch(From.Name).moveInto(Triton)
                     : Error::success();
  for (const KernelFacts &F : Set.Facts) {
    if (!givesRegisterCount(F.From))
      continue;
    KernelFacts Host = Triton.value_or(KernelFacts{Evidence::HostCode, ""});
    Host.Symbol = F.Symbol;
    if (From.Launched && From.Launched->contains(F.Symbol))
      Host.Origin.Model = F.Target.isNvidia() ? Model::CUDA : Model::HIP;
    if (From.Launches && From.Launches->contains(F.Symbol))
      Host.Launches = {From.Launches->lookup(F.Symbol)};
    if (!Host.Origin.empty() || !Host.Launches.empty())
      More.push_back(std::move(Host));
  }
  Set.add(More);
  return Status;
}

/// Runs a job on the kernels in \p Open, and adds its facts to \p Set. The
/// kernels that got no answer stay in \p Open.
static JobResult askWorker(JobKind Kind, FactSet &Set, StringRef Image,
                           StringSet<> &Open, const Settings &S,
                           const Workers &Installed) {
  Job J;
  J.Kind = Kind;
  J.Inputs = {{Set.Input, Image}};
  J.Settings = S;
  copy_if(Set.Facts, std::back_inserter(J.Known),
          [&](const KernelFacts &F) { return Open.contains(F.Symbol); });
  JobResult Result =
      Open.empty() ? JobResult(J) : Installed.run(J, /*Producer=*/0);
  Set.add(Result.Facts.front().Facts);
  for (const KernelFacts &F : Result.Facts.front().Facts)
    Open.erase(F.Symbol);
  return Result;
}

void occ::searchForLDS(FactSet &Set, StringRef Image, const Settings &S,
                       const Workers &Installed) {
  StringSet<> Open;
  for (const LDSSuspect &Suspect : findLDSSuspects(Image, Set.Facts))
    if (Suspect.Kernel->Origin.Model != Model::OpenMP)
      Open.insert(Suspect.Kernel->Symbol);
  askWorker(JobKind::FindLDS, Set, Image, Open, S, Installed);
  // A kernel that the worker gave no answer for may still use dynamic LDS.
  for (StringRef Symbol : Open.keys()) {
    Set.Facts.push_back({Evidence::LDSSearch, Symbol.str()});
    Set.Facts.back().DynamicShared = DynamicShared::Possible;
  }
}

std::vector<std::string> occ::explainImage(FactSet &Set, StringRef Image,
                                           const InputOptions &Options,
                                           const Workers &Installed) {
  AnalysisOptions How;
  How.Arch = Options.Arch;
  How.ShowRuntime = Options.ShowRuntime;
  StringSet<> Wanted;
  for (const Kernel &K : analyzeOne(Set, Options.Settings, How))
    Wanted.insert(K.Symbol);
  JobResult Result = askWorker(JobKind::Explain, Set, Image, Wanted,
                               Options.Settings, Installed);
  // If the worker fails, the kernels keep their numbers and get a hint.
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
