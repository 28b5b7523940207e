#include "Worker/Backend.h"
#include "Support/Compat.h"
#include "Support/Text.h"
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
ModuleObserver *CurrentObserver;

class Listener final : public CodeGenListener {
  void function(const MachineFunction &MF) override {
    CurrentObserver->function(MF);
  }
  void finished(const Module &, EmittedCode) override {}
};

/// Keeps the first error, and prints nothing.
struct FirstError final : DiagnosticHandler {
  std::string Text;

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error && Text.empty()) {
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

std::vector<std::string> occ::applyLLVMOptions(ArrayRef<std::string> Options) {
  // Others might write files or stop the pipeline.
  static constexpr StringLiteral Shaping[] = {"amdgpu-",
                                              "nvptx-",
                                              "openmp-opt-",
                                              "attributor-",
                                              "inline-threshold",
                                              "unroll-",
                                              "disable-promote-alloca",
                                              "vgpr-",
                                              "sgpr-"};
  static constexpr StringLiteral Watching[] = {
      "print-", "debug", "stats", "time-", "verify-", "pass-remarks"};
  std::vector<std::string> Skipped;
  for (const std::string &Option : Options) {
    auto [Name, Value] = StringRef(Option).ltrim('-').split('=');
    auto Starts = [Name = Name](StringRef Family) {
      return Name.starts_with(Family);
    };
    cl::Option *Known = cl::getRegisteredOptions().lookup(Name);
    if (Known && any_of(Shaping, Starts))
      Known->addOccurrence(0, Name, Value);
    else if (none_of(Watching, Starts))
      Skipped.push_back(Option);
  }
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

  // An unknown chip would only get a warning, and then some default's code.
  std::unique_ptr<TargetMachine> Plain(compat::createTargetMachine(
      *T, TheTriple, "", "", CodeGenOptLevel::None));
  if (!Plain->getMCSubtargetInfo()->isCPUStringValid(Parts.front()))
    return failure("LLVM " LLVM_VERSION_STRING " does not know the chip " +
                   Parts.front() + " for " + TheTriple.str());
  return std::unique_ptr<TargetMachine>(
      compat::createTargetMachine(*T, TheTriple, Parts.front(), join(All, ","),
                                  *CodeGenOpt::getLevel(OptLevel)));
}

void occ::optimizeAtLink(Module &M, TargetMachine &TM, unsigned OptLevel,
                         IRNotes *Notes) {
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.SLPVectorization = OptLevel > 1;
  M.getContext().setDiagnosticHandler(std::make_unique<FirstError>());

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
}

Expected<GeneratedCode> occ::generateCode(Module &M, TargetMachine &TM,
                                          ModuleObserver &Observer) {
  auto Handler = std::make_unique<FirstError>();
  const std::string &Complaint = Handler->Text;
  M.getContext().setDiagnosticHandler(std::move(Handler));
  CurrentObserver = &Observer;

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
  return GeneratedCode{Bytes.str().str(), mainComplaint(Complaint)};
}
