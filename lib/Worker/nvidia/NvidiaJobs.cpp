// The jobs whose inputs are PTX or cubins.

#include "Object/Cubin.h"
#include "Object/CubinFile.h"
#include "Support/Text.h"
#include "Worker/Jobs.h"
#include "Worker/candidates/Candidates.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

Error occ::runPtx(JobContext &P) {
  P.begin("reading the PTX");
  const Job &J = P.J;
  PtxOutline First = outlinePtx(J.Inputs.front().Bytes, J.Arch);
  std::string Arch = J.Arch.empty() ? First.Target : J.Arch;
  if (Arch.empty())
    return failure("the PTX names no chip; give one with --arch");
  std::vector<StringRef> Modules;
  for (auto [Index, Input] : enumerate(J.Inputs)) {
    Modules.push_back(Input.Bytes);
    if (Input.Report)
      P.declare(Index,
                Index ? outlinePtx(Input.Bytes, Arch).Kernels : First.Kernels);
  }
  if (!J.Options.Unread.empty())
    P.doubt({DoubtKind::UnreadPtxasOptions, join(J.Options.Unread, ", ")});
  if (!J.Options.Wrapper.empty())
    P.doubt({DoubtKind::Wrapper, J.Options.Wrapper});

  NvidiaBuild Build(P, Arch, J.Options, First);
  Build.IsRelocatable = J.Link || J.Options.linksPtx(First.IsOpenMP);
  if (J.hasLimits()) {
    assembleUnderLimits(P, Modules, Build, [](StringRef) { return true; });
    return Error::success();
  }
  if (!Build.IsRelocatable)
    append_range(Build.Options, CudaTools::onlyKernels(J.Only));
  bool RepeatsTheBuild = J.PtxasFollows && Build.usesDriversPtxas() &&
                         J.Settings.PtxasFlags.empty();
  Expected<FactList> Facts = Build.fromPtx(
      Modules, RepeatsTheBuild ? Evidence::Binary : Evidence::Trial);
  if (!Facts)
    return Facts.takeError();
  P.add(*Facts);
  P.fail(Build.LinkProblem);
  if (J.Settings.Explain)
    for (StringRef Ptx : Modules)
      P.add(Build.explain(Ptx, P.kernels()));
  return Error::success();
}

Error occ::runCubins(JobContext &P) {
  P.begin("reading the cubins");
  std::vector<StringRef> Cubins;
  for (auto [Index, Input] : enumerate(P.J.Inputs)) {
    Cubins.push_back(Input.Bytes);
    Expected<FactList> Alone = readCubin(Input.Bytes, Evidence::Binary);
    if (!Alone)
      return Alone.takeError();
    P.declare(Index, *Alone);
  }
  NvidiaBuild Build(P, cantFail(parseCubin(Cubins.front())).Arch, P.J.Options,
                    {});
  Expected<FactList> Facts = Build.fromCubins(Cubins);
  if (!Facts)
    return Facts.takeError();
  P.add(*Facts);
  P.fail(Build.LinkProblem);
  if (P.J.Settings.Explain)
    for (StringRef Cubin : Cubins)
      explainBinary(P, Cubin);
  return Error::success();
}
