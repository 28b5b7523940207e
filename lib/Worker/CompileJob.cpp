#include "Worker/CompileJob.h"
#include "CodeGen/ModuleObserver.h"
#include "Explain/Explainer.h"
#include "Object/AmdCodeObject.h"
#include "Object/PtxText.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "Worker/DeviceLink.h"
#include "Worker/DeviceRuntime.h"
#include "Worker/IRInput.h"
#include "Worker/Transcript.h"
#include "Worker/amd/StandIn.h"
#include "Worker/amd/Stubs.h"
#include "Worker/experiments/AmdAdvice.h"
#include "Worker/experiments/NvidiaAdvice.h"
#include "Worker/nvidia/NvidiaBuild.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

static bool isForLTO(const Module &M) {
  return M.getModuleFlag("EnableSplitLTOUnit");
}

namespace {
class Compilation {
  JobContext &P;
  const Job &J;
  LLVMContext Context;
  std::vector<std::unique_ptr<Module>> Modules;
  std::string Arch;
  std::unique_ptr<TargetMachine> TM;
  bool IsOtherLLVM = false;
  IRNotes Notes;
  std::optional<NvidiaBuild> Nvidia;

  StringRef processor() const { return StringRef(Arch).split(':').first; }

  bool anyModule(bool (*Test)(const Module &)) const {
    return any_of(Modules, [&](const auto &M) { return Test(*M); });
  }

  bool needsLink() const {
    return J.Link || Modules.size() > 1 || anyModule(isOpenMPDevice) ||
           anyModule(isForLTO);
  }

  /// NVIDIA's link takes cubins, unless the IR was saved for -foffload-lto.
  bool generatesAtLink() const {
    return isAmd(*Modules.front()) ? needsLink()
                                   : Modules.size() > 1 || anyModule(isForLTO);
  }

  Error readInputs() {
    P.begin("reading the IR");
    Arch = J.Arch;
    Notes.LibraryCalls.insert(J.LibraryCalls.begin(), J.LibraryCalls.end());
    for (const JobInput &Input : J.Inputs) {
      if (Error E =
              parseInput(Input.Bytes, Context).moveInto(Modules.emplace_back()))
        return E;
      if (Arch.empty())
        Arch = processorOf(*Modules.back());
    }
    if (Arch.empty())
      return failure("the IR names no chip; give one with -mcpu for opt, or "
                     "--arch for occ-remarks");
    for (auto [Index, M, Input] : enumerate(Modules, J.Inputs)) {
      IsOtherLLVM |= !J.SameCompiler && !madeByThisLLVM(*M, Input.Bytes);
      if (processorOf(*M) != processor())
        retarget(*M, processor());
      if (J.Settings.Explain) {
        Notes.noteLibraryCalls(*M);
        Notes.noteCostlyCalls(*M);
      }
      if (J.Kind != JobKind::Advise)
        P.declare(Index, describeKernels(*M, Arch));
    }
    return Error::success();
  }

  /// Applies the compiler's options, and states what may set the trial apart
  /// from the build.
  void followCommandLine() {
    std::vector<std::string> Given = J.Options.LLVMOptions;
    append_range(Given, generatesAtLink() ? J.Options.LinkLLVMOptions
                                          : J.Options.JobLLVMOptions);
    std::vector<std::string> Skipped = applyLLVMOptions(P, Given);
    if (J.Kind == JobKind::Advise)
      return;
    if (!Skipped.empty())
      P.doubt({DoubtKind::LLVMOptions, join(Skipped, " ")});
    if (needsLink() && !J.Options.LinkerOptions.empty())
      P.doubt({DoubtKind::LinkerOptions, join(J.Options.LinkerOptions, " ")});
    if (!J.Options.Unread.empty())
      P.doubt({DoubtKind::UnreadOptions, join(J.Options.Unread, ", ")});
    // Another vendor's compiler is no wrapper, and is an estimate already.
    if (IsOtherLLVM)
      P.doubt({DoubtKind::OtherLLVM, LLVM_VERSION_STRING});
    else if (!J.Options.Wrapper.empty())
      P.doubt({DoubtKind::Wrapper, J.Options.Wrapper});
  }

  Error createTargetMachine() {
    const Module &First = *Modules.front();
    std::vector<const Function *> Kernels = kernelsIn(First);
    // A compile gets the target's features on its command line too. AMD's link
    // has only those in the IR.
    StringRef Features;
    if (!Kernels.empty() && (!needsLink() || isNvidia(First)))
      Features =
          Kernels.front()->getFnAttribute("target-features").getValueAsString();
    bool IsUnoptimized = !needsLink() && all_of(Kernels, [](const Function *F) {
      return F->hasOptNone();
    });
    std::optional<unsigned> Given =
        anyModule(isOpenMPDevice) ? J.Options.OpenMPLinkLevel : J.Options.Level;
    unsigned OptLevel =
        J.Settings.OptLevel.value_or(Given.value_or(IsUnoptimized ? 0 : 2));
    return createMachine(Triple(First.getTargetTriple()), Arch, Features,
                         OptLevel)
        .moveInto(TM);
  }

  Expected<FactList> assemble(StringRef Ptx) {
    PtxOutline Outline = outlinePtx(Ptx, Arch);
    P.add(Outline.Kernels);
    DeviceOptions Options = J.Options;
    Options.PtxasLevel = "-O" + utostr(unsigned(TM->getOptLevel()));
    Options.DebugReplacesLevel = true;
    NvidiaBuild &Build = Nvidia.emplace(P, Arch, Options, Outline);
    Build.IsRelocatable = needsLink();
    return Build.fromPtx(Ptx, Evidence::Trial);
  }

  Error emit(Module &M) {
    ModuleObserver Observer;
    std::optional<Explainer> Explaining;
    if (J.Settings.Explain) {
      Notes.noteSharedVariables(M);
      Explaining.emplace(Notes);
    }
    std::string Bitcode;
    if (J.Settings.wantsAdvice() && isAmd(M))
      Bitcode = writeBitcode(M);
    Expected<std::string> Code =
        generateCode(P, M, *TM, [&](const MachineFunction &MF) {
          Observer.function(MF);
          if (Explaining)
            Explaining->function(MF);
        });
    if (!Code)
      return Code.takeError();
    Expected<FactList> Totals =
        isAmd(M) ? readAmdCodeObject(*Code, Evidence::Trial) : assemble(*Code);
    if (!Totals)
      return Totals.takeError();
    P.add(*Totals);
    P.add(Observer.facts(M, needsLink()));
    if (Nvidia)
      P.fail(Nvidia->LinkProblem);
    if (Explaining)
      P.add(Explaining->explain(M, P.kernels()));
    if (J.Settings.wantsAdvice() && Nvidia)
      tryNvidiaAdvice(P, StringRef(*Code), *Nvidia);
    else if (J.Settings.wantsAdvice())
      tryAmdAdvice(P, Bitcode, *TM);
    return Error::success();
  }

  Expected<DeviceRuntime> runtimeOrStandIn() {
    if (!anyModule(isOpenMPDevice))
      return DeviceRuntime();
    Expected<DeviceRuntime> Runtime =
        loadDeviceRuntime(J, TM->getTargetTriple(), processor());
    // NVIDIA gets no stand-in. It would be inlined, which the real link never
    // does, so its numbers would be too good.
    if (!Runtime || !Runtime->Members.empty() || isNvidia(*Modules.front()))
      return Runtime;
    if (Error E = buildStandIn(Modules, TM->createDataLayout())
                      .moveInto(Runtime->Members.emplace_back()))
      return E;
    P.doubt({DoubtKind::StandInRuntime});
    return Runtime;
  }

  Error linkAndEmit() {
    P.begin("the trial link");
    Expected<DeviceRuntime> Runtime = runtimeOrStandIn();
    if (!Runtime)
      return Runtime.takeError();
    if (!anyModule(isOpenMPDevice))
      applyLLVMOptions(P, {"-amdgpu-internalize-symbols"});

    StringSet<> Declared;
    std::vector<std::string> Bitcode;
    for (const std::unique_ptr<Module> &M : Modules) {
      for (const Function &F : *M)
        if (F.isDeclaration())
          Declared.insert(F.getName());
      if (M->getDataLayout().isDefault())
        M->setDataLayout(TM->createDataLayout());
      Bitcode.push_back(writeBitcode(*M));
    }
    LinkInputs Inputs;
    Inputs.Modules.assign(Bitcode.begin(), Bitcode.end());
    Inputs.Library.assign(Runtime->Members.begin(), Runtime->Members.end());
    return linkDeviceCode(Inputs, [&](Module &Linked) {
      std::vector<std::string> Stubbed;
      if (isAmd(Linked))
        Stubbed = stubMissingFunctions(Linked, Declared);
      else
        Linked.setDataLayout(TM->createDataLayout());
      showLink(P, Inputs, *TM, Stubbed);
      optimizeAtLink(P, Linked, *TM, J.Settings.Explain ? &Notes : nullptr);
      return emit(Linked);
    });
  }

public:
  explicit Compilation(JobContext &P) : P(P), J(P.J) {}

  Error run() {
    if (Error E = readInputs())
      return E;
    if (!P.hasKernels())
      return Error::success();
    followCommandLine();
    if (Error E = createTargetMachine())
      return E;
    if (J.Kind == JobKind::Advise) {
      tryAmdAdvice(P, J.Inputs.front().Bytes, *TM);
      return Error::success();
    }
    if (generatesAtLink())
      return linkAndEmit();
    P.begin("the trial compile");
    Modules.front()->setDataLayout(TM->createDataLayout());
    return emit(*Modules.front());
  }
};
} // namespace

Error occ::runCompile(JobContext &P) { return Compilation(P).run(); }
