#include "Worker/nvidia/NvidiaBuild.h"
#include "Object/Cubin.h"
#include "Object/CubinFile.h"
#include "Object/PtxText.h"
#include "Worker/cache/Lookups.h"
#include "Worker/nvidia/RuntimeCubin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;
using namespace occ;

NvidiaBuild::NvidiaBuild(JobContext &P, StringRef Arch,
                         const DeviceOptions &Given, const PtxOutline &First)
    : P(P), Arch(Arch), Tools(P, Arch), PtxVersion(First.Version),
      PtxTarget(First.Target),
      Others(P.J.Options, P.J.Inputs.front().Name, Format::Cubin) {
  noteCudaTools(P, Tools);
  // These are the options that clang gives ptxas for code with full debug info.
  if (First.HasDebugInfo && Given.DebugReplacesLevel)
    Options = {"-g", "--dont-merge-basicblocks", "--return-at-end"};
  else if (!Given.PtxasLevel.empty())
    Options = {Given.PtxasLevel};
  append_range(Options, Given.PtxasOptions);
  append_range(Options, P.J.Settings.PtxasFlags);
}

void NvidiaBuild::findOtherFiles(ArrayRef<StringRef> Cubins) {
  auto LackingIn =
      [&](StringRef Bytes) -> std::optional<std::vector<std::string>> {
    std::optional<CubinFile> Cubin = expectedToOptional(parseCubin(Bytes));
    if (!Cubin || !Cubin->IsRelocatable ||
        !StringRef(Arch).starts_with(Cubin->Arch))
      return std::nullopt;
    std::vector<std::string> Names;
    for (const CubinSymbol &Symbol : Cubin->Symbols)
      if (!Symbol.IsDefined && Symbol.IsFunction)
        Names.push_back(Symbol.Name.str());
    return Names;
  };
  std::vector<StringRef> &More = Found.emplace();
  if (Cubins.size() == 1)
    Others.gather(
        LackingIn(Cubins.front()).value_or(std::vector<std::string>()), Arch,
        [&](StringRef Bytes) {
          auto Lacking = LackingIn(Bytes);
          if (Lacking)
            More.push_back(Bytes);
          return Lacking;
        });
  noteOtherFiles(P, Others);
}

/// Defines the extern variables. They change no count, but nvlink demands them.
Error NvidiaBuild::defineVariables(ArrayRef<StringRef> Modules) {
  if (!Variables.empty())
    return Error::success();
  std::set<std::string> Declarations;
  for (StringRef Ptx : Modules)
    for (std::string &Declaration : outlinePtx(Ptx).ExternVariables)
      Declarations.insert(std::move(Declaration));
  if (Declarations.empty())
    return Error::success();
  std::string Text = ".version " + PtxVersion + "\n.target " + PtxTarget +
                     "\n.address_size 64\n";
  for (StringRef Line : Declarations) {
    auto [Head, Tail] = Line.split("[]");
    Text += (".weak " + Head + (Tail.empty() ? "" : "[1]") + Tail + "\n").str();
  }
  return Tools.assemble(Text, {"-c"}).moveInto(Variables);
}

Error NvidiaBuild::addSpills(ArrayRef<StringRef> Cubins,
                             FactList &Facts) const {
  auto Reached = functionsReachedInCubins(Cubins);
  if (!Reached)
    return Reached.takeError();
  for (const auto &[Symbol, Callees] : *Reached) {
    auto Own = Tools.Spills.find(Symbol);
    if (Own == Tools.Spills.end())
      continue;
    KernelFacts K{Evidence::PtxasLog, Symbol.str()};
    // A cubin does not always show the suffix of a chip such as sm_90a.
    K.Target.Arch = Arch;
    K.Levers = Levers{/*AtLink=*/IsRelocatable};
    Resources &R = K.Resources;
    R.SpillStoreBytes = Own->second.StoreBytes;
    R.SpillLoadBytes = Own->second.LoadBytes;
    R.CalleeSpillStoreBytes = R.CalleeSpillLoadBytes = 0;
    for (const std::string &Callee : Callees)
      if (Callee != Symbol) {
        *R.CalleeSpillStoreBytes += Tools.Spills.lookup(Callee).StoreBytes;
        *R.CalleeSpillLoadBytes += Tools.Spills.lookup(Callee).LoadBytes;
      }
    Facts.push_back(std::move(K));
  }
  return Error::success();
}

/// Returns nvlink's facts for the kernels in \p Joined that lack no function.
FactList NvidiaBuild::link(ArrayRef<StringRef> Cubins,
                           ArrayRef<KernelFacts> Joined) {
  // nvlink refuses a missing function, unless its callers are left out.
  StringSet<> Complete;
  std::vector<std::string> Kept;
  for (const KernelFacts &K : Joined)
    if (!K.Missing || K.Missing->empty()) {
      Complete.insert(K.Symbol);
      Kept.push_back("--kernels-used=" + K.Symbol);
    }
  if (Kept.empty())
    return {};
  bool IsWhole = Kept.size() == Joined.size();
  if (IsWhole)
    Kept.clear();

  FactList Linked;
  Expected<std::string> Image = Tools.link(Cubins, Kept);
  if (Error E = Image ? readCubin(*Image, Evidence::Trial).moveInto(Linked)
                      : Image.takeError()) {
    // An undefined symbol is expected in incomplete code, and is no fault. Any
    // other failure keeps the result out of the cache.
    if (!consumeUnresolvedSymbol(E))
      P.Recorded.reset();
    if (std::string Why = toString(std::move(E)); IsWhole && !Why.empty())
      LinkProblem = Why;
  }
  erase_if(Linked,
           [&](const KernelFacts &K) { return !Complete.contains(K.Symbol); });
  // The runtime calls regions through pointers, and nvlink then charges each
  // kernel for the largest region in the program.
  if (!Runtime->empty())
    for (KernelFacts &K : Linked)
      K.Doubts.push_back(
          {IsWhole ? DoubtKind::OtherRegions : DoubtKind::RegionsLeftOut});
  return Linked;
}

Expected<FactList> NvidiaBuild::fromCubins(ArrayRef<StringRef> Given) {
  if (!Found)
    findOtherFiles(Given);
  std::vector<StringRef> Cubins = Given.vec();
  append_range(Cubins, *Found);
  if (!Runtime)
    if (Error E = compileRuntime(P, Tools, Arch, PtxVersion, Cubins)
                      .moveInto(Runtime))
      return E;
  if (!Runtime->empty())
    Cubins.insert(Cubins.begin(), *Runtime);
  if (!Variables.empty())
    Cubins.push_back(Variables);

  Expected<FactList> Facts = joinCubins(Cubins);
  if (!Facts)
    return Facts;
  if (auto Reached = expectedToOptional(functionsReachedInCubins(Cubins)))
    for (KernelFacts &K : *Facts)
      append_range(
          K.Doubts,
          Others.doubtsAbout(Reached->lookup(K.Symbol),
                             K.Missing.value_or(std::vector<std::string>())));
  append_range(*Facts, link(Cubins, *Facts));
  if (Error E = addSpills(Cubins, *Facts))
    return E;
  return Facts;
}

Expected<FactList> NvidiaBuild::fromPtx(ArrayRef<StringRef> Modules,
                                        Evidence IfWhole) {
  IsRelocatable |= Modules.size() > 1 || is_contained(Options, "-c") ||
                   is_contained(Options, "--compile-only");
  std::vector<std::string> All = Options, Assembled;
  if (IsRelocatable && !is_contained(All, "-c"))
    All.emplace_back("-c");
  for (StringRef Ptx : Modules)
    if (Error E = Tools.assemble(Ptx, All).moveInto(Assembled.emplace_back())) {
      // Saved PTX does not say that it was meant to be linked.
      if (IsRelocatable || P.J.PtxasFollows || !consumeUnresolvedSymbol(E))
        return E;
      IsRelocatable = true;
      return fromPtx(Modules, IfWhole);
    }
  std::vector<StringRef> Cubins(Assembled.begin(), Assembled.end());
  if (IsRelocatable) {
    if (Error E = defineVariables(Modules))
      return E;
    return fromCubins(Cubins);
  }
  Expected<FactList> Facts = readCubin(Cubins.front(), IfWhole);
  if (Facts)
    if (Error E = addSpills(Cubins, *Facts))
      return E;
  return Facts;
}

FactList NvidiaBuild::explain(StringRef Ptx, ArrayRef<Kernel> Kernels) {
  // Use a second run of ptxas, so that -lineinfo cannot change the numbers.
  std::vector<std::string> All = Options;
  if (Ptx.contains(".loc") && !is_contained(All, "-g"))
    All.emplace_back("-lineinfo");
  if (IsRelocatable && !is_contained(All, "-c"))
    All.emplace_back("-c");
  std::optional<std::string> Cubin;
  if (!Kernels.empty())
    Cubin = expectedToOptional(Tools.assemble(Ptx, All));
  return Cubin ? Tools.explain(*Cubin, Kernels, outlinePtx(Ptx, Arch).Kernels)
               : FactList();
}
