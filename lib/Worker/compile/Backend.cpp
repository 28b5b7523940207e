#include "Worker/compile/Backend.h"
#include "CodeGen/CodeGenHook.h"
#include "CodeGen/ModuleFacts.h"
#include "Config/Options.h"
#include "Support/Compat.h"
#include "Support/Text.h"
#include "Worker/Transcript.h"
#include "Worker/link/InlineCosts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace occ;

namespace {
thread_local function_ref<void(const MachineFunction &)> CurrentObserver;

class Listener final : public CodeGenListener {
  void function(const MachineFunction &MF) override {
    if (CurrentObserver)
      CurrentObserver(MF);
  }
  void finished(const Module &, EmittedCode) override {}
};

/// Whether \p Info is the error for too much LDS, which leaves the code whole
/// and its numbers true. After any other error, LLVM has dropped some code.
bool leavesCodeWhole(const DiagnosticInfo &Info) {
  const auto *Limit = dyn_cast<DiagnosticInfoResourceLimit>(&Info);
  return Limit && Twine(Limit->getResourceName()).str() == "local memory";
}

/// Keeps the first error that spoils the code, and prints nothing.
struct FirstError final : DiagnosticHandler {
  std::string Text;

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error && Text.empty() &&
        !leavesCodeWhole(Info)) {
      raw_string_ostream OS(Text);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    }
    return true;
  }
};
} // namespace

void occ::initializeBackends() {
#ifdef OCC_HAS_AMDGPU
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();
#endif
#ifdef OCC_HAS_NVPTX
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
#endif
  hookCodeGeneration([]() -> std::unique_ptr<CodeGenListener> {
    return std::make_unique<Listener>();
  });
}

static cl::Option *registered(StringRef Option) {
  return cl::getRegisteredOptions().lookup(Option.ltrim('-').split('=').first);
}

std::vector<std::string>
occ::takeUnknownOptions(std::vector<std::string> &Options) {
  std::vector<std::string> Shaping, Unknown;
  for (size_t I = 0; I < Options.size(); ++I) {
    std::string Option = Options[I];
    LLVMEffect Effect = effectOf(Option);
    cl::Option *Known = registered(Option);
    // The value can be a separate word, as in -mllvm -unroll-count -mllvm 2.
    if (Known && Known->getValueExpectedFlag() == cl::ValueRequired &&
        !StringRef(Option).contains('=') && I + 1 < Options.size())
      Option += "=" + Options[++I];
    if (Effect != LLVMEffect::OnlyWatches)
      (Known && Effect == LLVMEffect::ShapesCode ? Shaping : Unknown)
          .push_back(std::move(Option));
  }
  Options = std::move(Shaping);
  return Unknown;
}

std::vector<std::string> occ::setLLVMOptions(JobContext &P,
                                             ArrayRef<std::string> Options) {
  std::vector<std::string> Refused;
  for (const std::string &Option : Options) {
    auto [Name, Value] = StringRef(Option).ltrim('-').split('=');
    cl::Option *Known = registered(Option);
    (!Known || Known->addOccurrence(0, Name, Value) ? Refused : P.LLVMOptions)
        .push_back(Option);
  }
  return Refused;
}

std::vector<std::string> occ::applyLLVMOptions(JobContext &P,
                                               ArrayRef<std::string> Options) {
  std::vector<std::string> Shaping = Options.vec();
  std::vector<std::string> Skipped = takeUnknownOptions(Shaping);
  append_range(Skipped, setLLVMOptions(P, Shaping));
  return Skipped;
}

Expected<std::unique_ptr<TargetMachine>>
occ::createMachine(const Triple &TheTriple, StringRef Arch, StringRef Features,
                   unsigned OptLevel) {
  std::string Unused;
  Triple Normalized = TheTriple;
  const Target *T = TargetRegistry::lookupTarget("", Normalized, Unused);
  if (!T)
    return failure("LLVM " LLVM_VERSION_STRING " here has no back end for " +
                   TheTriple.str());
  SmallVector<StringRef> Parts(split(Arch, ':'));
  SmallVector<std::string> All;
  if (!Features.empty())
    All.push_back(Features.str());
  for (StringRef Part : drop_begin(Parts))
    if (!Part.empty())
      All.push_back(Part.back() + Part.drop_back().str());

  // Check the chip first. LLVM would only warn, and then use a default chip.
  std::unique_ptr<TargetMachine> Plain(compat::createTargetMachine(
      *T, TheTriple, "", "", CodeGenOptLevel::None));
  if (!compat::object(Plain->getMCSubtargetInfo())
           .isCPUStringValid(Parts.front()))
    return failure("LLVM " LLVM_VERSION_STRING " does not know the chip " +
                   Parts.front() + " for " + TheTriple.str());
  return std::unique_ptr<TargetMachine>(
      compat::createTargetMachine(*T, TheTriple, Parts.front(), join(All, ","),
                                  *CodeGenOpt::getLevel(OptLevel)));
}

void occ::optimizeAtLink(JobContext &P, Module &M, TargetMachine &TM,
                         IRNotes *Notes, InlineCosts *Costs) {
  showOptimization(P, M, TM);
  auto OptLevel = unsigned(TM.getOptLevel());
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.SLPVectorization = OptLevel > 1;
  M.getContext().setDiagnosticHandler(Costs ? Costs->listener()
                                            : std::make_unique<FirstError>());

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PassInstrumentationCallbacks Callbacks;
  // Without this, passes would not leave optnone functions alone.
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  OptNone.registerCallbacks(Callbacks);
  Callbacks.registerBeforeNonSkippedPassCallback(
      [&](StringRef Name, const auto &) {
        if (Notes && Name == LDSLoweringPass)
          Notes->noteSharedVariables(M);
      });
  PassBuilder Builder(&TM, Tuning, std::nullopt, &Callbacks);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  Builder.buildLTODefaultPipeline(Levels[OptLevel], nullptr).run(M, Modules);
  M.getContext().setDiagnosticHandler(std::make_unique<FirstError>());
}

Expected<std::string>
occ::generateCode(JobContext &P, Module &M, TargetMachine &TM,
                  function_ref<void(const MachineFunction &)> Observe) {
  showCodeGeneration(P, M, TM);
  auto Handler = std::make_unique<FirstError>();
  const std::string &Complaint = Handler->Text;
  M.getContext().setDiagnosticHandler(std::move(Handler));
  CurrentObserver = Observe;

  SmallString<0> Bytes;
  {
    raw_svector_ostream OS(Bytes);
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
    if (TM.addPassesToEmitFile(Passes, OS, nullptr,
                               isAmd(M) ? CodeGenFileType::ObjectFile
                                        : CodeGenFileType::AssemblyFile))
      return failure("this LLVM cannot emit code for " +
                     TM.getTargetTriple().str());
    Passes.run(M);
  }
  if (!Complaint.empty())
    return failure("the trial compile failed: " + mainComplaint(Complaint));
  return Bytes.str().str();
}
