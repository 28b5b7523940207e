#include "Worker/link/InlineCosts.h"
#include "CodeGen/ModuleFacts.h"
#include "Source/CompilerCode.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

namespace {
struct InlinerListener final : DiagnosticHandler {
  StringMap<uint64_t> &Excess;

  explicit InlinerListener(StringMap<uint64_t> &Excess) : Excess(Excess) {}
  bool isAnyRemarkEnabled() const override { return true; }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Pass == "inline";
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Missed = dyn_cast<OptimizationRemarkMissed>(&Info);
    if (!Missed || Missed->getRemarkName() != "TooCostly")
      return true;
    StringMap<StringRef> Values;
    for (const DiagnosticInfoOptimizationBase::Argument &Argument :
         Missed->getArgs())
      Values[Argument.Key] = Argument.Val;
    if (int64_t Cost = 0, Threshold = 0;
        !Values["Cost"].getAsInteger(10, Cost) &&
        !Values["Threshold"].getAsInteger(10, Threshold) && Cost >= Threshold) {
      uint64_t &Most = Excess[Values["Callee"]];
      Most = std::max<uint64_t>(Most, Cost - Threshold + 1);
    }
    return true;
  }
};
} // namespace

std::unique_ptr<DiagnosticHandler> InlineCosts::listener() {
  return std::make_unique<InlinerListener>(Excess);
}

Count InlineCosts::thresholdFor(const Function &Kernel, const TargetMachine &TM,
                                ArrayRef<std::string> Options) const {
  constexpr uint64_t AtO2 = 225, AtO3 = 250, Step = 50;
  uint64_t Most = 0;
  for (const GlobalValue *Value : ReferenceGraph().reachedFrom(Kernel))
    if (isOutlinedBody(Value->getName()))
      Most = std::max(Most, Excess.lookup(Value->getName()));
  if (!Most)
    return std::nullopt;
  uint64_t Now = TM.getOptLevel() == CodeGenOptLevel::Aggressive ? AtO3 : AtO2;
  for (StringRef Option : Options)
    if (auto [Name, Value] = Option.ltrim('-').split('=');
        Name == "inline-threshold")
      Value.getAsInteger(10, Now);
  // The target multiplies -inline-threshold by a factor, so divide the excess.
  return alignTo(Now + divideCeil(Most, TM.getTargetTransformInfo(Kernel)
                                            .getInliningThresholdMultiplier()),
                 Step);
}
