#include "Worker/ProgramTrial.h"
#include "CodeGen/ModuleFacts.h"
#include "Source/CompilerCode.h"
#include "Source/Names.h"
#include "Worker/Backend.h"
#include "Worker/BrokenIR.h"
#include "Worker/DeviceLink.h"
#include "Worker/Emitter.h"
#include "Worker/LinkParts.h"
#include "Worker/Prune.h"
#include "Worker/Transcript.h"
#include "Worker/amd/StandIn.h"
#include "Worker/amd/Stubs.h"
#include "Worker/experiments/InlineCosts.h"
#include "Worker/experiments/Oversubscription.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Target/TargetMachine.h"
#include <list>

using namespace llvm;
using namespace occ;

using Files = std::vector<StringRef>;

namespace {
/// One of the programs that the inputs are linked into.
struct Program {
  /// Describes it in the transcript.
  StringRef What;
  /// What sets it apart from the first that was planned.
  Influence Why;
  Emitter Code;
  /// Whether the body of a region has stayed a call.
  bool CallsBody = false;
  /// Whether it was linked with the options that the process has in the end.
  bool HasAllOptions = true;
  /// By symbol.
  StringMap<Kernel> Kernels = {};
};

class ProgramTrial {
  JobContext &P;
  const Job &J;
  const ProgramInputs &Inputs;
  LinkParts Parts;
  /// The likeliest first. Of two that are equally bad for a kernel, the earlier
  /// is reported.
  std::list<Program> Programs;
  std::unique_ptr<TargetMachine> AtHighestLevel;
  StringMap<std::vector<Doubt>> Doubts;
  /// By symbol: the most that any program needs.
  StringMap<Count> InlineThresholds;
  StringSet<> Combined;

  unsigned partitions() const {
    // Only HIP's old driver asks for them. It is the default up to LLVM 22.
    constexpr unsigned ForHip =
        LLVM_VERSION_MAJOR == 21 || LLVM_VERSION_MAJOR == 22 ? 8 : 1;
    return J.Options.Partitions.value_or(
        Parts.Origin.Model == Model::HIP ? ForHip : 1);
  }

  Error emit(Program &Into, Module &Linked, TargetMachine &TM, IRNotes &Notes) {
    auto IsReported = [&](StringRef Symbol) { return P.reports(Symbol); };
    auto EmitPart = [&](Module &Part) {
      keepKernels(Part, IsReported);
      Into.CallsBody |= any_of(Part, [](const Function &F) {
        return !F.isDeclaration() && isOutlinedBody(F.getName());
      });
      return kernelsIn(Part).empty() ? Error::success()
                                     : Into.Code.emit(Part, Notes);
    };
    StringSet<> Defined;
    for (const Function &F : Linked)
      if (!F.isDeclaration())
        Defined.insert(readableName(symbolOf(F)));
    std::vector<std::unique_ptr<Module>> Split;
    if (partitions() == 1 || !TM.splitModule(Linked, partitions(),
                                             [&](std::unique_ptr<Module> Part) {
                                               Split.push_back(std::move(Part));
                                             }))
      return EmitPart(Linked);
    for (const std::unique_ptr<Module> &Part : Split)
      if (Error E = EmitPart(*Part))
        return E;
    // A kernel can take the address of a function in another part.
    for (KernelFacts &F : Into.Code.Facts)
      if (F.Missing)
        erase_if(*F.Missing,
                 [&](StringRef Name) { return Defined.contains(Name); });
    return Error::success();
  }

  Error link(StringRef What, Influence Why, const Files &Modules,
             TargetMachine &TM) {
    P.begin("the trial link");
    Program &Into = Programs.emplace_back(
        Program{What, Why, Emitter(P, TM, Inputs.Arch, /*LinkFollows=*/true)});
    LinkInputs Link;
    Link.Modules = Modules;
    Link.Library.assign(Parts.Library.begin(), Parts.Library.end());
    Error Status = linkDeviceCode(Link, [&](Module &Linked) -> Error {
      P.reachKernels();
      if (Programs.size() == 1)
        for (const Function *Kernel : kernelsIn(Linked))
          Doubts[symbolOf(*Kernel)] = Parts.doubtsAbout(*Kernel);
      std::vector<std::string> Stubbed;
      if (isAmd(Linked))
        Stubbed = stubMissingFunctions(Linked, Parts.Declared);
      else
        Linked.setDataLayout(TM.createDataLayout());
      showLink(P, Link, TM, Stubbed, What, partitions());
      IRNotes Notes = Inputs.Notes;
      InlineCosts Costs;
      optimizeAtLink(P, Linked, TM, J.Settings.Explain ? &Notes : nullptr,
                     J.Trying || J.Settings.wantsAdvice() ? &Costs : nullptr);
      for (const Function *Kernel : kernelsIn(Linked)) {
        Count &Most = InlineThresholds[symbolOf(*Kernel)];
        Most = std::max(Most, Costs.thresholdFor(*Kernel, TM, P.LLVMOptions));
      }
      std::optional<Doubt> Broken;
      if (Error E = verifyLinked(Linked).moveInto(Broken))
        return E;
      if (Broken)
        P.doubt(*Broken);
      return emit(Into, Linked, TM, Notes);
    });
    for (Kernel &K : P.kernels(Into.Code.Facts))
      Into.Kernels[K.Symbol] = K;
    return Status;
  }

  Error link(StringRef What, Influence Why, const Files &Modules) {
    return link(What, Why, Modules, Inputs.TM);
  }

  /// Regions of every common kind keep all of the runtime's state alive. The
  /// twin gives a second user to whatever else of the runtime the file calls.
  Error linkAmongMany(Files Modules) {
    Modules.push_back(Parts.twin());
    Modules.push_back(Parts.caller());
    for (Companion Kind :
         {Companion::Reduction, Companion::Split, Companion::Combined})
      if (Error E = Parts.companion(Kind).moveInto(Modules.emplace_back()))
        return E;
    return link("among regions of all kinds", Influence::OtherKernels, Modules);
  }

  /// A reduction keeps some of that state alive, but not all.
  Error linkBesideReduction(Files Modules) {
    if (Error E = Parts.companion(Companion::Reduction)
                      .moveInto(Modules.emplace_back()))
      return E;
    return link("beside a reduction", Influence::OtherKernels, Modules);
  }

  /// Whether the few registers that the runtime's state can cost would matter.
  bool hasKernelNearALimit() const {
    constexpr uint64_t VGPRs = 8, SGPRs = 16;
    auto Waves = [&](const Kernel &K, bool IsMore) {
      Resources R = K.Resources;
      R.VGPRs =
          IsMore ? *R.VGPRs + VGPRs : *R.VGPRs - std::min(*R.VGPRs, VGPRs);
      R.SGPRs =
          IsMore ? *R.SGPRs + SGPRs : *R.SGPRs - std::min(*R.SGPRs, SGPRs);
      return residentWaves(K.Target, R, K.Launch);
    };
    return any_of(Programs, [&](const Program &One) {
      return any_of(One.Kernels, [&](const auto &Entry) {
        const Kernel &K = Entry.second;
        return K.Occupancy && K.Resources.SGPRs &&
               Waves(K, true) != Waves(K, false);
      });
    });
  }

  /// Applies the options that the link may not get, after a link without them.
  Error linkWithoutOptions(const Files &Modules) {
    if (Inputs.DoubtfulOptions.empty())
      return Error::success();
    if (Error E = link("without the compile's -mllvm options",
                       Influence::LinkOptions, Modules))
      return E;
    Programs.back().HasAllOptions = false;
    applyLLVMOptions(P, Inputs.DoubtfulOptions);
    return Error::success();
  }

  Error linkAtHighestLevel(const Files &Modules) {
    constexpr unsigned Highest = 3;
    TargetMachine &TM = Inputs.TM;
    if (!J.IsLevelAssumed || J.Settings.OptLevel ||
        unsigned(TM.getOptLevel()) == Highest)
      return Error::success();
    if (Error E = createMachine(TM.getTargetTriple(), Inputs.Arch, "", Highest)
                      .moveInto(AtHighestLevel))
      return E;
    return link("at -O3", Influence::LinkOptions, Modules, *AtHighestLevel);
  }

  Error linkAll() {
    Files Given(Parts.Files.begin(), Parts.Files.end());
    bool IsAmd = Inputs.TM.getTargetTriple().isAMDGCN();
    bool IsOneFile = count_if(J.Inputs, [](const JobInput &Input) {
                       return Input.Report;
                     }) == 1;
    bool HasOthers =
        Parts.Origin.Model == Model::OpenMP && !J.Options.LinksOneSource;
    Files Likeliest = Given;
    if (HasOthers && IsOneFile)
      if (Error E = Parts.companion(Companion::Combined)
                        .moveInto(Likeliest.emplace_back()))
        return E;
    StringRef What =
        Likeliest.size() == Given.size() ? "as given" : "before another kernel";
    // Each further program would cost a run of ptxas and of nvlink.
    if (!IsAmd || (J.Trying && J.Trying->IsQuick)) {
      applyLLVMOptions(P, Inputs.DoubtfulOptions);
      return link(What, Influence::Other, Likeliest);
    }

    if (Error E = linkWithoutOptions(Likeliest))
      return E;
    if (Error E = link(What, Influence::Other, Likeliest))
      return E;
    Programs.splice(Programs.begin(), Programs, std::prev(Programs.end()));
    if (Error E = linkAtHighestLevel(Likeliest))
      return E;
    if (!HasOthers)
      return Error::success();

    // The last kernel to use a part of the runtime gets its body inlined more
    // easily.
    if (!IsOneFile || Programs.front().CallsBody)
      if (Error E = link("in the opposite order", Influence::LinkOrder,
                         Files(Likeliest.rbegin(), Likeliest.rend())))
        return E;
    if (J.HasMain && !IsOneFile)
      return Error::success();
    if (Error E = linkAmongMany(Given))
      return E;
    if (hasKernelNearALimit())
      if (Error E = linkBesideReduction(Given))
        return E;
    if (!IsOneFile || !(J.HasMain || hasKernelInMain()))
      return Error::success();
    // Many small programs have all their kernels in one file.
    if (Error E = link("alone", Influence::OtherKernels, Given))
      return E;
    Programs.splice(Programs.begin(), Programs, std::prev(Programs.end()));
    return Error::success();
  }

  bool hasKernelInMain() const {
    return any_of(kernelsIn(*Inputs.Modules.front()), [](const Function *F) {
      return decodeSymbol(symbolOf(*F)).Name == "main";
    });
  }

  bool isFullyOptimized() const {
    return Inputs.TM.getOptLevel() >= CodeGenOptLevel::Default &&
           none_of(*Inputs.Modules.front(), [](const Function &F) {
             return F.hasOptNone() && isMadeForOpenMP(F.getName());
           });
  }

  const Program &worstFor(StringRef Symbol) const {
    auto Waves = [&](const Program &Of) {
      auto Found = Of.Kernels.find(Symbol);
      return Found == Of.Kernels.end() || !Found->second.Occupancy
                 ? UINT_MAX
                 : Found->second.Occupancy->Waves;
    };
    return *std::min_element(Programs.begin(), Programs.end(),
                             [&](const Program &A, const Program &B) {
                               return Waves(A) < Waves(B);
                             });
  }

  KernelFacts describe(StringRef Symbol) const {
    KernelFacts Facts{Evidence::Program, Symbol.str()};
    Facts.Doubts = Doubts.lookup(Symbol);
    if (Inputs.TM.getTargetTriple().isAMDGCN())
      Facts.Levers = {/*AtLink=*/true, LLVM_VERSION_MAJOR,
                      InlineThresholds.lookup(Symbol),
                      Combined.contains(Symbol)};
    const Program &Worst = worstFor(Symbol);
    if (auto K = Worst.Kernels.find(Symbol);
        Parts.HasStandIn && K != Worst.Kernels.end())
      if (StringRef What = beyondStandIn(K->second, isFullyOptimized());
          !What.empty())
        Facts.Doubts.push_back({DoubtKind::BeyondStandIn, What.str()});
    for (const Program &Other : Programs) {
      auto Found = Other.Kernels.find(Symbol);
      if (&Other == &Worst || Found == Other.Kernels.end() ||
          !Found->second.Occupancy)
        continue;
      const Resources &Used = Found->second.Resources;
      if (!agree(Used, Worst.Kernels.at(Symbol).Resources) &&
          none_of(Facts.Alternatives, [&](const Alternative &Known) {
            return agree(Known.Resources, Used);
          }))
        Facts.Alternatives.push_back(
            {Other.Why == Influence::Other ? Worst.Why : Other.Why, Used});
    }
    return Facts;
  }

public:
  ProgramTrial(JobContext &P, const ProgramInputs &Inputs)
      : P(P), J(P.J), Inputs(Inputs), Parts(P, Inputs.Modules, Inputs.TM) {}

  Error run() {
    P.begin("the trial link");
    for (const std::unique_ptr<Module> &M : Inputs.Modules)
      for (const Function *Kernel : kernelsIn(*M))
        if (canOversubscribe(*Kernel))
          Combined.insert(symbolOf(*Kernel));
    if (Error E = Parts.gather())
      return E;
    if (Parts.Origin.Model != Model::OpenMP)
      applyLLVMOptions(P, {"-amdgpu-internalize-symbols"});
    if (Error E = linkAll())
      return E;
    for (Program &From : Programs)
      From.Code.send(
          [&](StringRef Symbol) { return &worstFor(Symbol) == &From; });
    for (const auto &Entry : Doubts) {
      StringRef Symbol = Entry.first();
      P.add({describe(Symbol)});
      if (J.Settings.Verbose && Programs.size() > 1 && P.reports(Symbol))
        P.tell(("# " + Symbol + " gets its numbers from the inputs linked " +
                worstFor(Symbol).What)
                   .str());
    }
    for (Program &From : Programs)
      if (From.HasAllOptions)
        From.Code.tryAdvice(
            [&](StringRef Symbol) { return &worstFor(Symbol) == &From; });
    return Error::success();
  }
};
} // namespace

Error occ::runProgramTrial(JobContext &P, const ProgramInputs &Inputs) {
  return ProgramTrial(P, Inputs).run();
}
