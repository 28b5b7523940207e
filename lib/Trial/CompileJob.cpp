#include "Trial/CompileJob.h"
#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Trial/Backend.h"
#include "Trial/DeviceLink.h"
#include "Trial/DeviceRuntime.h"
#include "Trial/IRInput.h"
#include "Trial/StandIn.h"
#include "Trial/Stubs.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

namespace {
class Compilation {
  Progress &P;
  const Job &J;
  LLVMContext Context;
  std::vector<std::unique_ptr<Module>> Modules;
  std::string Arch;
  unsigned OptLevel = 2;
  std::unique_ptr<TargetMachine> TM;
  /// Each makes the result an estimate.
  std::vector<std::string> Doubts;

  StringRef processor() const { return StringRef(Arch).split(':').first; }

  bool anyModule(bool (*Test)(const Module &)) const {
    return any_of(Modules, [&](const auto &M) { return Test(*M); });
  }

  bool needsLink() const {
    return J.Link || Modules.size() > 1 || anyModule(isOpenMPDevice) ||
           anyModule([](const Module &M) {
             return M.getModuleFlag("EnableSplitLTOUnit") != nullptr;
           });
  }

  Error readInputs() {
    P.begin("reading the IR");
    Arch = J.Arch;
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
    // A compile has its features on the command line too; a link has not.
    StringRef Features;
    if (!Kernels.empty() && !needsLink()) {
      Features =
          Kernels.front()->getFnAttribute("target-features").getValueAsString();
      if (all_of(Kernels, [](const Function *F) { return F->hasOptNone(); }))
        OptLevel = 0;
    }
    OptLevel = J.Settings.OptLevel.value_or(J.OptLevel.value_or(OptLevel));
    return createMachine(Triple(First.getTargetTriple()), Arch, Features,
                         OptLevel)
        .moveInto(TM);
  }

  Error emit(Module &M) {
    ModuleObserver Observer;
    Expected<GeneratedCode> Code = generateCode(M, *TM, Observer);
    if (!Code)
      return Code.takeError();
    Expected<std::vector<Kernel>> Kernels = readAmdCodeObject(Code->Bytes);
    if (!Kernels && Code->Complaint.empty())
      return Kernels.takeError();
    // Too much LDS is an error that still leaves true numbers. After others,
    // code has been dropped.
    if (!Kernels || (!Code->Complaint.empty() &&
                     !StringRef(Code->Complaint).contains("local memory ("))) {
      consumeError(Kernels.takeError());
      return failure("the trial compile failed: " + Code->Complaint);
    }
    Observer.complete(M, *Kernels);
    for (Kernel &K : *Kernels) {
      K.Basis = !K.Missing.empty() ? Basis::Partial
                : Doubts.empty()   ? Basis::Predicted
                                   : Basis::Estimated;
      append_range(K.Notes, Doubts);
    }
    P.deliver(*Kernels);
    return Error::success();
  }

  Expected<DeviceRuntime> runtimeOrStandIn() {
    if (!anyModule(isOpenMPDevice))
      return DeviceRuntime();
    Expected<DeviceRuntime> Runtime =
        loadDeviceRuntime(J, TM->getTargetTriple(), processor());
    if (!Runtime || !Runtime->Members.empty())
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
      stubMissingFunctions(Linked, Declared);
      optimizeAtLink(Linked, *TM, OptLevel);
      return emit(Linked);
    });
  }

public:
  explicit Compilation(Progress &P) : P(P), J(P.J) {}

  Error run() {
    if (Error E = readInputs())
      return E;
    if (all_of(P.Result.Kernels, [](const auto &List) { return List.empty(); }))
      return Error::success();
    applyLLVMOptions(J.LLVMOptions);
    if (Error E = createTargetMachine())
      return E;
    if (needsLink())
      return linkAndEmit();
    P.begin("the trial compile");
    Modules.front()->setDataLayout(TM->createDataLayout());
    return emit(*Modules.front());
  }
};
} // namespace

Error occ::runCompile(Progress &P) { return Compilation(P).run(); }
