#include "Worker/nvidia/NvidiaBuild.h"
#include "Object/Cubin.h"
#include "Object/CubinFile.h"
#include "Object/PtxText.h"
#include "Source/Names.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "Worker/DeviceLink.h"
#include "Worker/DeviceRuntime.h"
#include "Worker/experiments/Advice.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

NvidiaBuild::NvidiaBuild(JobContext &P, StringRef Arch)
    : P(P), Arch(Arch), Tools(P, Arch), Options(P.J.PtxasOptions) {
  append_range(Options, P.J.Settings.PtxasFlags);
}

static bool isRuntimeEntry(StringRef Name) {
  return Name.starts_with("__kmpc_") || Name.starts_with("omp_");
}

/// As clang-nvlink-wrapper does it: the parts of the runtime that the cubins
/// use are optimized on their own, and nothing is inlined into the kernels.
Error NvidiaBuild::compileRuntime(ArrayRef<StringRef> Cubins) {
  Runtime.emplace();
  LinkInputs Inputs;
  for (StringRef Bytes : Cubins) {
    Expected<CubinFile> Cubin = parseCubin(Bytes);
    if (!Cubin)
      return Cubin.takeError();
    for (const CubinSymbol &Symbol : Cubin->Symbols)
      if (!Symbol.IsLocal)
        (Symbol.IsDefined ? Inputs.DefinedOutside : Inputs.UsedOutside)
            .push_back(Symbol.Name.str());
  }
  if (none_of(Inputs.UsedOutside, isRuntimeEntry))
    return Error::success();

  P.begin("compiling the device runtime");
  Triple Target("nvptx64-nvidia-cuda");
  Expected<DeviceRuntime> Library = loadDeviceRuntime(P.J, Target, Arch);
  if (!Library || Library->Members.empty())
    return Library.takeError();
  Inputs.Library.assign(Library->Members.begin(), Library->Members.end());
  auto [Major, Minor] = StringRef(PtxVersion).split('.');
  constexpr unsigned OptLevel = 2;
  auto TM = createMachine(Target, Arch,
                          Major.empty() ? "" : ("+ptx" + Major + Minor).str(),
                          OptLevel);
  if (!TM)
    return TM.takeError();
  return linkDeviceCode(Inputs, [&](Module &M) -> Error {
    M.setDataLayout((*TM)->createDataLayout());
    optimizeAtLink(M, **TM, OptLevel);
    ModuleObserver Unused;
    Expected<GeneratedCode> Code = generateCode(M, **TM, Unused);
    if (!Code)
      return Code.takeError();
    return Tools.assemble(Code->Bytes, {"-c", "-O3"}).moveInto(*Runtime);
  });
}

/// nvlink refuses an undefined variable, though it would change no count.
Error NvidiaBuild::defineVariables(ArrayRef<StringRef> Modules) {
  SmallSetVector<StringRef, 8> Declarations;
  for (StringRef Ptx : Modules)
    for (StringRef Line : split(Ptx, '\n'))
      if (Line.consume_front(".extern ") &&
          (Line.starts_with(".global") || Line.starts_with(".const")))
        Declarations.insert(Line);
  if (Declarations.empty() || !Variables.empty())
    return Error::success();
  std::string Text = ".version " + PtxVersion + "\n.target " +
                     outlinePtx(Modules.front()).Target +
                     "\n.address_size 64\n";
  for (StringRef Line : Declarations) {
    auto [Head, Tail] = Line.split("[]");
    Text += (".weak " + Head + (Tail.empty() ? "" : "[1]") + Tail + "\n").str();
  }
  return Tools.assemble(Text, {"-c"}).moveInto(Variables);
}

Error NvidiaBuild::addSpills(ArrayRef<StringRef> Cubins,
                             std::vector<Kernel> &Kernels) const {
  auto Reached = functionsReachedInCubins(Cubins);
  if (!Reached)
    return Reached.takeError();
  for (Kernel &K : Kernels) {
    auto Own = Tools.Spills.find(K.Symbol);
    if (Own == Tools.Spills.end())
      continue;
    Resources &R = K.Resources;
    R.SpillStoreBytes = Own->second.StoreBytes;
    R.SpillLoadBytes = Own->second.LoadBytes;
    R.CalleeSpillStoreBytes = R.CalleeSpillLoadBytes = 0;
    for (const std::string &Callee : (*Reached)[K.Symbol])
      if (Callee != K.Symbol) {
        *R.CalleeSpillStoreBytes += Tools.Spills.lookup(Callee).StoreBytes;
        *R.CalleeSpillLoadBytes += Tools.Spills.lookup(Callee).LoadBytes;
      }
  }
  return Error::success();
}

Expected<std::vector<Kernel>>
NvidiaBuild::fromCubins(ArrayRef<StringRef> Given) {
  if (!Runtime)
    if (Error E = compileRuntime(Given))
      return E;
  std::vector<StringRef> Cubins = Given.vec();
  if (!Runtime->empty())
    Cubins.insert(Cubins.begin(), *Runtime);

  if (!Variables.empty())
    Cubins.push_back(Variables);

  auto Joined = readUnlinkedCubins(Cubins);
  if (!Joined)
    return Joined.takeError();
  std::vector<Kernel> Kernels;
  for (std::vector<Kernel> &List : *Joined)
    append_range(Kernels, List);
  std::vector<std::string> Complete;
  for (const Kernel &K : Kernels)
    if (K.Missing.empty())
      Complete.push_back("--kernels-used=" + K.Symbol);

  // nvlink refuses a missing function, unless its callers are left out. Should
  // it refuse all the same, the joined figures remain, as estimates.
  bool IsWhole = Complete.size() == Kernels.size();
  std::vector<Kernel> Linked;
  if (!Complete.empty()) {
    Expected<std::string> Image =
        Tools.link(Cubins, IsWhole ? std::vector<std::string>() : Complete);
    std::string Problem = toString(Image ? readCubin(*Image).moveInto(Linked)
                                         : Image.takeError());
    if (IsWhole && !StringRef(Problem).contains("Undefined reference"))
      P.Result.Problem = Problem;
  }
  for (Kernel &K : Kernels) {
    auto Found = find_if(
        Linked, [&](const Kernel &Other) { return Other.Symbol == K.Symbol; });
    if (Found == Linked.end() || !K.Missing.empty())
      continue;
    K.Resources = Found->Resources;
    // The runtime calls regions through pointers, and nvlink then charges each
    // kernel for the largest region in the program.
    K.Basis = IsWhole || Runtime->empty() ? Basis::Predicted : Basis::Estimated;
    if (!Runtime->empty())
      K.Notes.emplace_back("regions in other files can raise this at the link");
  }
  if (Error E = addSpills(Cubins, Kernels))
    return E;
  return Kernels;
}

Expected<std::vector<Kernel>>
NvidiaBuild::fromPtx(ArrayRef<StringRef> Modules) {
  IsRelocatable |= Modules.size() > 1 || is_contained(Options, "-c") ||
                   is_contained(Options, "--compile-only");
  std::vector<std::string> All = Options, Assembled;
  if (IsRelocatable && !is_contained(All, "-c"))
    All.emplace_back("-c");
  for (StringRef Ptx : Modules)
    if (Error E = Tools.assemble(Ptx, All).moveInto(Assembled.emplace_back())) {
      std::string Problem = toString(std::move(E));
      // Saved PTX does not say that it was meant to be linked.
      if (IsRelocatable || P.J.PtxasFollows ||
          !StringRef(Problem).contains("Unresolved extern"))
        return failure(Problem);
      IsRelocatable = true;
      return fromPtx(Modules);
    }
  if (IsRelocatable)
    if (Error E = defineVariables(Modules))
      return E;
  std::vector<StringRef> Cubins(Assembled.begin(), Assembled.end());
  Expected<std::vector<Kernel>> Kernels =
      IsRelocatable ? fromCubins(Cubins) : readCubin(Cubins.front());
  if (!Kernels)
    return Kernels;
  if (!IsRelocatable)
    if (Error E = addSpills(Cubins, *Kernels))
      return E;

  StringSet<> UsesDynamicShared;
  for (StringRef Ptx : Modules)
    for (const Kernel &K : outlinePtx(Ptx).Kernels)
      if (!K.Launch.DynamicSharedBytes)
        UsesDynamicShared.insert(K.Symbol);
  for (Kernel &K : *Kernels) {
    K.Target.Arch = Arch;
    K.Basis = std::min(K.Basis, Basis::Predicted);
    K.Launch.DynamicSharedBytes =
        UsesDynamicShared.contains(K.Symbol) ? Count() : 0;
  }
  return Kernels;
}

Error occ::runPtx(JobContext &P) {
  P.begin("reading the PTX");
  std::vector<StringRef> Modules;
  PtxOutline First = outlinePtx(P.J.Inputs.front().Bytes);
  std::string Arch = P.J.Arch.empty() ? First.Target : P.J.Arch;
  if (Arch.empty())
    return failure("the PTX names no chip; give one with --arch");
  for (auto [Input, Kernels] : zip(P.J.Inputs, P.Result.Kernels)) {
    Modules.push_back(Input.Bytes);
    if (Input.Report)
      Kernels = outlinePtx(Input.Bytes).Kernels;
    for (Kernel &K : Kernels)
      K.Target.Arch = Arch;
  }

  NvidiaBuild Build(P, Arch);
  Build.IsRelocatable = P.J.Link;
  Build.PtxVersion = First.Version;
  // Without a driver's command line, the PTX tells how it was meant.
  if (P.J.PtxasOptions.empty() && First.HasDebugInfo)
    append_range(Build.Options, debugPtxasOptions());
  Expected<std::vector<Kernel>> Kernels = Build.fromPtx(Modules);
  if (!Kernels)
    return Kernels.takeError();
  if (P.J.PtxasFollows && !Build.IsRelocatable && Build.usesDriversPtxas() &&
      P.J.Settings.PtxasFlags.empty())
    for (Kernel &K : *Kernels)
      K.Basis = Basis::Final;
  P.deliver(*Kernels);
  if (wantsAdvice(P.J.Settings))
    tryNvidiaAdvice(P, Modules, Build);
  return Error::success();
}

Error occ::runCubins(JobContext &P) {
  P.begin("reading the cubins");
  std::vector<StringRef> Cubins;
  for (auto [Input, Kernels] : zip(P.J.Inputs, P.Result.Kernels)) {
    Cubins.push_back(Input.Bytes);
    if (Input.Report)
      if (Error E = readCubin(Input.Bytes).moveInto(Kernels))
        return E;
  }
  Expected<CubinFile> First = parseCubin(Cubins.front());
  if (!First)
    return First.takeError();
  Expected<std::vector<Kernel>> Kernels =
      NvidiaBuild(P, First->Arch).fromCubins(Cubins);
  if (!Kernels)
    return Kernels.takeError();
  P.deliver(*Kernels);
  return Error::success();
}
