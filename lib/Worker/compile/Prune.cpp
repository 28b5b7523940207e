#include "Worker/compile/Prune.h"
#include "CodeGen/ModuleFacts.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

using GlobalSet = SmallPtrSet<const GlobalValue *, 32>;

static GlobalSet reachedFromKernels(const Module &M,
                                    function_ref<bool(StringRef)> IsStart) {
  ReferenceGraph Graph;
  GlobalSet Reached;
  for (const Function *Kernel : kernelsIn(M))
    if (IsStart(symbolOf(*Kernel)))
      for (const GlobalValue *Value : Graph.reachedFrom(*Kernel))
        Reached.insert(Value);
  return Reached;
}

void occ::deleteBodies(Module &M,
                       function_ref<bool(const Function &)> IsUnwanted) {
  SmallVector<Function *> Unwanted;
  for (Function &F : M)
    if (!F.isDeclaration() && IsUnwanted(F) &&
        none_of(F.users(), IsaPred<GlobalAlias>))
      Unwanted.push_back(&F);
  for (Function *F : Unwanted) {
    F->deleteBody();
    F->setComdat(nullptr);
  }
}

bool occ::callsThroughPointer(const GlobalValue *Value) {
  return isa<Function>(Value) && hasIndirectCall(*cast<Function>(Value));
}

void occ::keepKernels(Module &M, function_ref<bool(StringRef)> IsWanted) {
  GlobalSet Reached = reachedFromKernels(M, IsWanted);
  // Keep everything: an indirect call is charged for the largest function.
  if (any_of(Reached, callsThroughPointer))
    return;
  deleteBodies(M, [&](const Function &F) { return !Reached.contains(&F); });
}

void occ::dropKernels(Module &M, function_ref<bool(StringRef)> IsWanted) {
  GlobalSet Unwanted = reachedFromKernels(
      M, [&](StringRef Symbol) { return !IsWanted(Symbol); });
  GlobalSet Needed = reachedFromKernels(M, IsWanted);
  StringMap<const Function *> Kernels = kernelsBySymbol(M);
  ReferenceGraph Graph;
  for (const Function &F : M)
    if (!F.hasLocalLinkage() && !Kernels.contains(symbolOf(F)))
      for (const GlobalValue *Value : Graph.reachedFrom(F))
        Needed.insert(Value);
  deleteBodies(M, [&](const Function &F) {
    return Unwanted.contains(&F) && !Needed.contains(&F);
  });
}
