#include "EmbeddedCode.h"
#include "Analysis/Precedence.h"
#include "Object/AmdCodeObject.h"
#include "Object/Containers.h"
#include "Object/Cubin.h"
#include "Object/PtxText.h"
#include "Worker.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static StringRef fatbinOf(const Module &Host, StringRef Section) {
  for (const GlobalVariable &Variable : Host.globals())
    if (Variable.getSection() == Section && Variable.hasInitializer())
      if (const auto *Data =
              dyn_cast<ConstantDataArray>(Variable.getInitializer()))
        return Data->getRawDataValues();
  return "";
}

/// Returns the facts about the finished code for \p Arch, but only if exactly
/// one image fits. Two can seem to fit, because a cubin does not always show
/// the suffix of a chip like sm_90a.
static FactList kernelsFor(StringRef Arch, StringRef Fatbin) {
  auto Read = Arch.starts_with("sm_") ? readCubin : readAmdCodeObject;
  std::vector<FactList> Fitting;
  if (std::optional<Unpacked> Found = expectedToOptional(unpack(Fatbin, "")))
    for (const DeviceImage &Image : Found->Images)
      if (auto Kernels =
              expectedToOptional(Read(Image.Bytes, Evidence::Binary));
          Kernels && !Kernels->empty() && Kernels->front().Target.Arch == Arch)
        Fitting.push_back(std::move(*Kernels));
  return Fitting.size() == 1 && Fitting[0][0].From == Evidence::Binary
             ? std::move(Fitting[0])
             : FactList();
}

/// Runs the job \p Ptxas, and adds the spills of each kernel whose totals match
/// \p Final, the driver's own run. Returns what went wrong, if anything did.
static std::string addSpills(const Job &Ptxas, const FactList &Final,
                             Parcel &P) {
  JobResult Result = runInWorker(Ptxas);
  const FactList &Tried = Result.Facts.front().Facts;
  StringSet<> Confirmed = confirmedKernels(Tried, Final);
  copy_if(Tried, std::back_inserter(P.Found.Facts), [&](const KernelFacts &F) {
    return F.From == Evidence::PtxasLog && Confirmed.contains(F.Symbol);
  });
  return Result.Problem;
}

std::optional<std::string> occ::takeEmbeddedCubin(const Module &Host, Job Ptxas,
                                                  Parcel &P) {
  PtxOutline Outline = outlinePtx(Ptxas.Inputs.front().Bytes);
  FactList Final = kernelsFor(Outline.Target, fatbinOf(Host, ".nv_fatbin"));
  if (Final.empty())
    return std::nullopt;
  // With recursion or function pointers, a cubin's stack size can omit callees.
  StringSet<> Doubtful;
  for (const KernelFacts &F : P.Found.Facts)
    if (F.Recurses || F.UsesFunctionPointers)
      Doubtful.insert(F.Symbol);
  P.Found.add(Outline.Kernels);
  P.Found.add(Final);
  for (const KernelFacts &F : Final) {
    if (F.Resources.ScratchBytes != 0U || F.Resources.DynamicStack != false ||
        Doubtful.contains(F.Symbol)) {
      Ptxas.Only.push_back(F.Symbol);
      continue;
    }
    // Spills go to the stack, so a kernel without a stack has none.
    KernelFacts None{Evidence::PtxasLog, F.Symbol};
    Resources &R = None.Resources;
    R.SpillStoreBytes = R.SpillLoadBytes = 0;
    R.CalleeSpillStoreBytes = R.CalleeSpillLoadBytes = 0;
    P.Found.add({None});
  }
  return Ptxas.Only.empty() ? "" : addSpills(Ptxas, Final, P);
}

void occ::takeEmbeddedCode(const Module &Host, Parcel &P) {
  FactList &Facts = P.Found.Facts;
  if (any_of(Facts,
             [](const KernelFacts &F) { return F.From == Evidence::Binary; }))
    return;
  // The trial names the chip with its features, as in gfx90a:xnack+.
  auto Tried = find_if(
      Facts, [](const KernelFacts &F) { return F.From == Evidence::Trial; });
  P.Found.add(kernelsFor(Tried == Facts.end() ? P.Arch : Tried->Target.Arch,
                         fatbinOf(Host, ".hip_fatbin")));
}
