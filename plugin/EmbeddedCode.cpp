#include "EmbeddedCode.h"
#include "Object/AmdCodeObject.h"
#include "Object/Containers.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static StringRef fatbinOf(const Module &Host) {
  for (const GlobalVariable &Variable : Host.globals())
    if (Variable.getSection() == ".hip_fatbin" && Variable.hasInitializer())
      if (const auto *Data =
              dyn_cast<ConstantDataArray>(Variable.getInitializer()))
        return Data->getRawDataValues();
  return "";
}

/// Empty if there is no code for \p Arch that can be read.
static FactList kernelsFor(StringRef Arch, StringRef Fatbin) {
  if (std::optional<Unpacked> Found = expectedToOptional(unpack(Fatbin, "")))
    for (const DeviceImage &Image : Found->Images)
      if (auto Kernels = expectedToOptional(
              readAmdCodeObject(Image.Bytes, Evidence::Binary));
          Kernels && !Kernels->empty() && Kernels->front().Target.Arch == Arch)
        return *Kernels;
  return {};
}

void occ::takeEmbeddedCode(const Module &Host, Parcel &P) {
  FactList &Facts = P.Found.Facts;
  if (any_of(Facts,
             [](const KernelFacts &F) { return F.From == Evidence::Binary; }))
    return;
  FactList Final = kernelsFor(P.Arch, fatbinOf(Host));
  if (Final.empty())
    return;

  StringMap<const KernelFacts *> BySymbol;
  for (const KernelFacts &F : Final)
    BySymbol[F.Symbol] = &F;
  StringSet<> Confirmed;
  for (const KernelFacts &F : Facts)
    if (const KernelFacts *Built = BySymbol.lookup(F.Symbol);
        Built && F.From == Evidence::Trial &&
        agree(F.Resources, Built->Resources))
      Confirmed.insert(F.Symbol);
  // The trial also saw what a binary cannot tell, such as spills in callees.
  // That holds only where it came to the same numbers.
  erase_if(Facts, [&](const KernelFacts &F) {
    return !BySymbol.contains(F.Symbol) || F.From == Evidence::Trial ||
           (F.From > Evidence::Binary && !Confirmed.contains(F.Symbol));
  });
  for (KernelFacts &F : Facts)
    if (F.From == Evidence::Program) {
      F.Doubts.clear();
      F.Alternatives.clear();
    }
  P.Found.Doubts.clear();
  P.Found.add(Final);
}
