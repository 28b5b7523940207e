#include "Triggers.h"
#include "CodeGen/ModuleObserver.h"
#include "Invocation.h"
#include "Object/AmdCodeObject.h"
#include "PluginState.h"
#include "PtxasStep.h"
#include "Session.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

static bool lacksMetadata(const Module &M) {
  return isAmd(M) && Triple(M.getTargetTriple()).getOS() != Triple::AMDHSA;
}

static JobResult withoutMetadata() {
  JobResult Result;
  Result.Kernels.emplace_back();
  Result.Problem = "only code for the triple amdgcn-amd-amdhsa can be read";
  return Result;
}

void occ::reportFromTrial(const Module &M, std::optional<unsigned> OptLevel,
                          const Settings &S) {
  if (lacksMetadata(M))
    return publish(M, withoutMetadata(), S);
  std::string Bitcode = writeBitcode(M);
  Job J = jobFor(JobKind::Compile, Bitcode, S);
  J.OptLevel = OptLevel;
  for (const auto &Call : keptNotes().LibraryCalls)
    J.LibraryCalls.emplace_back(Call.first(), Call.second);
  J.Ptxas = ptxasOnCommandLine();
  // Without any -O, the compile does not optimize but the device link does.
  const Invocation &Host = Invocation::get();
  if (Host.IsFrontEnd && !Host.Own.optimization() && OptLevel == 0U &&
      (J.Link || isOpenMPDevice(M)))
    J.OptLevel.reset();
  publish(M, runInWorker(J), S);
}

namespace {
class EmittedCodeWatcher final : public CodeGenListener {
  ModuleObserver Observer;
  unsigned OptLevel = 0;

  JobResult read(const Module &M, EmittedCode Code, const Settings &S) {
    if (lacksMetadata(M))
      return withoutMetadata();
    if (isNvidia(M)) {
      Job J = jobFor(JobKind::Ptx, Code.Bytes, S);
      mirrorPtxasStep(J, isOpenMPDevice(M));
      Observer.LinkFollows = J.Link;
      return runInWorker(J);
    }
    if (Code.IsText)
      return runInWorker(jobFor(JobKind::Assembly, Code.Bytes, S));
    JobResult Result;
    Result.Problem = toString(
        readAmdCodeObject(Code.Bytes).moveInto(Result.Kernels.emplace_back()));
    return Result;
  }

  void addAdvice(JobResult &Result, const Settings &S) const {
    std::vector<Kernel> &Kernels = Result.Kernels.front();
    if (Kernels.empty() || !Kernels.front().Resources.VGPRs)
      return;
    std::shared_ptr<const std::string> Bitcode =
        keptBitcode(Kernels.front().Symbol);
    if (!Bitcode) {
      for (Kernel &K : Kernels)
        if (K.Explain)
          K.Explain->Hints.emplace_back(
              "for tried advice, give the IR to opt -passes=occ-remarks");
      return;
    }
    Job J = jobFor(JobKind::Advise, *Bitcode, S);
    J.Arch = Kernels.front().Target.Arch;
    J.OptLevel = OptLevel;
    J.Known = Kernels;
    JobResult Advised = runInWorker(J);
    Result.Problem = std::move(Advised.Problem);
    if (Advised.Kernels.front().size() == Kernels.size())
      Kernels = std::move(Advised.Kernels.front());
  }

public:
  EmittedCodeWatcher() {
    if (isExplaining())
      Observer.explainWith(keptNotes());
  }

  void function(const MachineFunction &MF) override {
    OptLevel = unsigned(MF.getTarget().getOptLevel());
    Observer.function(MF);
  }

  void finished(const Module &M, EmittedCode Code) override {
    // The compile has failed, and what it emitted lacks the faulty parts.
    if (M.getContext().getDiagHandlerPtr()->HasErrors)
      return;
    if (kernelsIn(M).empty())
      return publishNothing(M);
    const Settings &S = environmentSettings();
    JobResult Result = read(M, Code, S);
    Observer.complete(M, Result.Kernels.front());
    if (S.Explain && S.Try)
      addAdvice(Result, S);
    publish(M, std::move(Result), S);
  }
};
} // namespace

std::unique_ptr<CodeGenListener> occ::watchCodeGeneration() {
  return std::make_unique<EmittedCodeWatcher>();
}
