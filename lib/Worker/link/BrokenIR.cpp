#include "Worker/link/BrokenIR.h"
#include "CodeGen/ModuleFacts.h"
#include "Support/Text.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace occ;

StringSet<> occ::removeStrayLines(Module &M) {
  SmallPtrSet<const GlobalValue *, 8> Repaired;
  for (Function &F : M)
    if (!F.getSubprogram() && any_of(instructions(F), [](const Instruction &I) {
          return bool(I.getDebugLoc());
        })) {
      stripDebugInfo(F);
      Repaired.insert(&F);
    }
  StringSet<> Kernels;
  if (Repaired.empty())
    return Kernels;
  ReferenceGraph Graph;
  for (const Function *Kernel : kernelsIn(M))
    if (any_of(Graph.reachedFrom(*Kernel), [&](const GlobalValue *Value) {
          return Repaired.contains(Value) &&
                 Value->getName().starts_with("_omp_reduction_");
        }))
      Kernels.insert(symbolOf(*Kernel));
  return Kernels;
}

Doubt occ::strayLinesDoubt() {
  return {DoubtKind::BrokenDebugInfo, "in a reduction"};
}

Expected<std::optional<Doubt>> occ::verifyLinked(Module &M) {
  std::string Complaints;
  raw_string_ostream OS(Complaints);
  bool IsDebugInfoBroken = false;
  bool IsBroken = verifyModule(M, &OS, &IsDebugInfoBroken);
  std::string First = StringRef(Complaints).split('\n').first.str();
  if (IsBroken)
    return failure("the trial link made IR that is not valid: " + First);
  if (!IsDebugInfoBroken)
    return std::nullopt;
  StripDebugInfo(M);
  return Doubt{DoubtKind::BrokenDebugInfo, First};
}
