#include "Watchers.h"
#include "Invocation.h"
#include "Machine/ModuleObserver.h"
#include "Object/AmdCodeObject.h"
#include "PtxasStep.h"
#include "Session.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

void occ::reportFromTrial(const Module &M, std::optional<unsigned> OptLevel,
                          const Settings &S) {
  std::string Bitcode = writeBitcode(M);
  Job J = jobFor(JobKind::Compile, Bitcode, S);
  J.OptLevel = OptLevel;
  J.Ptxas = ptxasOnCommandLine();
  // Without any -O, the compile does not optimize but the device link does.
  const Invocation &Host = Invocation::get();
  if (Host.IsFrontEnd && !Host.Driver.optimization() && OptLevel == 0U &&
      (J.Link || isOpenMPDevice(M)))
    J.OptLevel.reset();
  publish(M, runInWorker(J), S);
}

namespace {
class EmittedCodeWatcher final : public CodeGenListener {
  ModuleObserver Observer;

  static JobResult read(const Module &M, EmittedCode Code, const Settings &S) {
    if (isNvidia(M)) {
      Job J = jobFor(JobKind::Ptx, Code.Bytes, S);
      mirrorPtxasStep(J, isOpenMPDevice(M));
      return runInWorker(J);
    }
    if (Code.IsText)
      return runInWorker(jobFor(JobKind::Assembly, Code.Bytes, S));
    JobResult Result;
    Result.Problem = toString(
        readAmdCodeObject(Code.Bytes).moveInto(Result.Kernels.emplace_back()));
    return Result;
  }

public:
  void function(const MachineFunction &MF) override { Observer.function(MF); }

  void finished(const Module &M, EmittedCode Code) override {
    // The compile has failed, and what it emitted lacks the faulty parts.
    if (M.getContext().getDiagHandlerPtr()->HasErrors)
      return;
    if (kernelsIn(M).empty())
      return publishNothing(M);
    const Settings &S = environmentSettings();
    JobResult Result = read(M, Code, S);
    Observer.complete(M, Result.Kernels.front());
    publish(M, std::move(Result), S);
  }
};
} // namespace

std::unique_ptr<CodeGenListener> occ::watchCodeGeneration() {
  return std::make_unique<EmittedCodeWatcher>();
}
