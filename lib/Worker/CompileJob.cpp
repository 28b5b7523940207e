#include "Worker/CompileJob.h"
#include "Object/AmdCodeObject.h"
#include "Object/PtxText.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "Worker/DeviceLink.h"
#include "Worker/DeviceRuntime.h"
#include "Worker/IRInput.h"
#include "Worker/amd/StandIn.h"
#include "Worker/amd/Stubs.h"
#include "Worker/experiments/Advice.h"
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
  unsigned OptLevel = 2;
  std::unique_ptr<TargetMachine> TM;
  /// Each makes the result an estimate.
  std::vector<std::string> Doubts;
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
    for (auto [M, Input, Kernels] : zip(Modules, J.Inputs, P.Result.Kernels)) {
      if (!J.SameCompiler && !madeByThisLLVM(*M, Input.Bytes))
        Doubts = {"compiled with LLVM " LLVM_VERSION_STRING
                  ", which is not the compiler's own"};
      if (processorOf(*M) != processor())
        retarget(*M, processor());
      if (J.Settings.Explain) {
        Notes.noteLibraryCalls(*M);
        Notes.noteCostlyCalls(*M);
      }
      if (J.Kind == JobKind::Advise) {
        Kernels = J.Known;
        continue;
      }
      if (Input.Report)
        Kernels = describeKernels(*M);
      for (Kernel &K : Kernels) {
        K.Target.Arch = Arch;
        K.Missing.clear();
      }
    }
    return Error::success();
  }

  Error createTargetMachine() {
    const Module &First = *Modules.front();
    std::vector<const Function *> Kernels = kernelsIn(First);
    // A compile has its features on the command line too; AMD's link has not.
    StringRef Features;
    if (!Kernels.empty() && (!needsLink() || isNvidia(First)))
      Features =
          Kernels.front()->getFnAttribute("target-features").getValueAsString();
    if (!needsLink() &&
        all_of(Kernels, [](const Function *F) { return F->hasOptNone(); }))
      OptLevel = 0;
    OptLevel = J.Settings.OptLevel.value_or(J.OptLevel.value_or(OptLevel));
    return createMachine(Triple(First.getTargetTriple()), Arch, Features,
                         OptLevel)
        .moveInto(TM);
  }

  static Expected<std::vector<Kernel>> readAmd(const GeneratedCode &Code) {
    // Too much LDS is an error that still leaves true numbers. After others,
    // code has been dropped.
    if (!Code.Complaint.empty() &&
        !StringRef(Code.Complaint).contains("local memory ("))
      return failure("the trial compile failed: " + Code.Complaint);
    return readAmdCodeObject(Code.Bytes);
  }

  Expected<std::vector<Kernel>> readNvidia(const GeneratedCode &Code) {
    if (!Code.Complaint.empty())
      return failure("the trial compile failed: " + Code.Complaint);
    PtxOutline Outline = outlinePtx(Code.Bytes);
    for (Kernel &K : Outline.Kernels)
      K.Target.Arch = Arch;
    P.deliver(Outline.Kernels);

    NvidiaBuild &Build = Nvidia.emplace(P, Arch);
    Build.IsRelocatable = needsLink();
    Build.PtxVersion = Outline.Version;
    std::vector<std::string> Level = {"-O" + std::to_string(OptLevel)};
    if (Outline.HasDebugInfo)
      Level = debugPtxasOptions();
    Build.Options.insert(Build.Options.begin(), Level.begin(), Level.end());
    return Build.fromPtx({Code.Bytes});
  }

  Error emit(Module &M) {
    ModuleObserver Observer;
    Observer.LinkFollows = needsLink();
    std::string Bitcode;
    if (J.Settings.Explain) {
      Notes.noteSharedVariables(M);
      Observer.explainWith(Notes);
    }
    if (wantsAdvice(J.Settings) && isAmd(M))
      Bitcode = writeBitcode(M);
    Expected<GeneratedCode> Code = generateCode(M, *TM, Observer);
    if (!Code)
      return Code.takeError();
    Expected<std::vector<Kernel>> Kernels =
        isAmd(M) ? readAmd(*Code) : readNvidia(*Code);
    if (!Kernels)
      return Kernels.takeError();
    Observer.complete(M, *Kernels);
    for (Kernel &K : *Kernels) {
      K.Basis = std::min(K.Basis, !K.Missing.empty() ? Basis::Partial
                                  : Doubts.empty()   ? Basis::Predicted
                                                     : Basis::Estimated);
      append_range(K.Notes, Doubts);
    }
    P.deliver(*Kernels);
    if (wantsAdvice(J.Settings) && Nvidia)
      tryNvidiaAdvice(P, {Code->Bytes}, *Nvidia);
    else if (wantsAdvice(J.Settings))
      tryAmdAdvice(P, Bitcode, *TM);
    return Error::success();
  }

  Expected<DeviceRuntime> runtimeOrStandIn() {
    if (!anyModule(isOpenMPDevice))
      return DeviceRuntime();
    Expected<DeviceRuntime> Runtime =
        loadDeviceRuntime(J, TM->getTargetTriple(), processor());
    // On NVIDIA a stand-in would show an ideal, inlined build that no link
    // gives.
    if (!Runtime || !Runtime->Members.empty() || isNvidia(*Modules.front()))
      return Runtime;
    if (Error E = buildStandIn(Modules, TM->createDataLayout())
                      .moveInto(Runtime->Members.emplace_back()))
      return E;
    Doubts.emplace_back("with a stand-in for the OpenMP runtime");
    return Runtime;
  }

  Error linkAndEmit() {
    P.begin("the trial link");
    Expected<DeviceRuntime> Runtime = runtimeOrStandIn();
    if (!Runtime)
      return Runtime.takeError();
    if (!anyModule(isOpenMPDevice))
      applyLLVMOptions({"-amdgpu-internalize-symbols"});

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
      if (isAmd(Linked))
        stubMissingFunctions(Linked, Declared);
      else
        Linked.setDataLayout(TM->createDataLayout());
      optimizeAtLink(Linked, *TM, OptLevel,
                     J.Settings.Explain ? &Notes : nullptr);
      return emit(Linked);
    });
  }

public:
  explicit Compilation(JobContext &P) : P(P), J(P.J) {}

  Error run() {
    if (Error E = readInputs())
      return E;
    if (all_of(P.Result.Kernels, [](const auto &List) { return List.empty(); }))
      return Error::success();
    std::vector<std::string> Skipped = applyLLVMOptions(J.LLVMOptions);
    if (J.SameCompiler && !Skipped.empty())
      Doubts.push_back("without -mllvm " + join(Skipped, " "));
    if (Error E = createTargetMachine())
      return E;
    if (J.Kind == JobKind::Advise) {
      tryAmdAdvice(P, J.Inputs.front().Bytes, *TM);
      return Error::success();
    }
    // NVIDIA's link takes cubins, unless the IR was saved for -foffload-lto.
    if (isAmd(*Modules.front()) ? needsLink()
                                : Modules.size() > 1 || anyModule(isForLTO))
      return linkAndEmit();
    P.begin("the trial compile");
    Modules.front()->setDataLayout(TM->createDataLayout());
    return emit(*Modules.front());
  }
};
} // namespace

Error occ::runCompile(JobContext &P) { return Compilation(P).run(); }
