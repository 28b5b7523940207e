// Usage: static-compiler PLUGIN optimize|compile|hide-ir|hide-code INPUT OUTPUT
//
// The least compiler that can load the plugin. It optimizes IR for gfx90a, and
// writes it as bitcode or as an object. The last two modes do the same as the
// first two, in ways that the plugin's hooks miss.

#include "Support/Compat.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Bitcode/BitcodeWriterPass.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

static void initializeBackends() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
}

static void optimize(Module &M, TargetMachine &TM, const PassPlugin &Plugin,
                     raw_ostream *Bitcode) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard(M.getContext(), /*DebugLogging=*/false);
  Standard.registerCallbacks(Callbacks);
  PassBuilder Builder(&TM, {}, std::nullopt, &Callbacks);
  Plugin.registerPassBuilderCallbacks(Builder);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  ModulePassManager Passes =
      Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O2);
  if (Bitcode)
    Passes.addPass(BitcodeWriterPass(*Bitcode));
  Passes.run(M, Modules);
}

int main(int Count, char **Arguments) {
  ExitOnError Check("static-compiler: ");
  auto Require = [&](bool Holds, const Twine &Otherwise) {
    if (!Holds)
      Check(createStringError(inconvertibleErrorCode(), Otherwise));
  };
  Require(Count == 5, "expected PLUGIN MODE INPUT OUTPUT");
  initializeBackends();
  PassPlugin Plugin = Check(PassPlugin::Load(Arguments[1]));
  StringRef Mode = Arguments[2];
  if (Mode == "hide-code")
    LLVMInitializeAMDGPUAsmPrinter();

  LLVMContext Context;
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseIRFile(Arguments[3], Diagnostic, Context);
  Require(M != nullptr, Diagnostic.getMessage());
  Triple TheTriple(M->getTargetTriple());
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget("", TheTriple, Problem);
  Require(T != nullptr, Problem);
  std::unique_ptr<TargetMachine> TM(occ::compat::createTargetMachine(
      *T, TheTriple, "gfx90a", "", CodeGenOptLevel::Default));

  std::error_code Status;
  raw_fd_ostream Out(Arguments[4], Status);
  Check(errorCodeToError(Status));
  optimize(*M, *TM, Plugin, Mode == "optimize" ? &Out : nullptr);
  if (Mode == "hide-ir")
    WriteBitcodeToFile(*M, Out);
  if (Mode == "compile" || Mode == "hide-code") {
    legacy::PassManager Passes;
    Require(!TM->addPassesToEmitFile(Passes, Out, nullptr,
                                     CodeGenFileType::ObjectFile),
            "the back end writes no objects");
    Passes.run(*M);
  }
}
