#include "CodeGen/Directives.h"
#include "Source/CompilerCode.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

const Constant *occ::settingsOf(const Function &Kernel) {
  const GlobalVariable *Environment = Kernel.getParent()->getNamedGlobal(
      (symbolOf(Kernel) + KernelEnvironment).str());
  return Environment && Environment->hasInitializer()
             ? Environment->getInitializer()->getAggregateElement(0U)
             : nullptr;
}

static bool hasLoop(const Function &F) {
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      return true;
  return false;
}

Structure occ::structureOf(const Function &Kernel, ReferenceGraph &Graph,
                           bool CallsRuntime) {
  constexpr unsigned LeastTeams = 5, MostTeams = 6;
  Structure Found;
  Found.IsUnoptimized = Kernel.hasOptNone();
  const Constant *Settings = settingsOf(Kernel);
  if (!Settings)
    return Found;
  auto Field = [&](unsigned Index) {
    return dyn_cast_or_null<ConstantInt>(Settings->getAggregateElement(Index));
  };
  if (Field(LeastTeams) && Field(MostTeams))
    Found.HasTeams = hasTeams(int32_t(Field(LeastTeams)->getSExtValue()),
                              int32_t(Field(MostTeams)->getSExtValue()));

  bool Forks = false, Loops = false, SeesAll = true;
  SmallSetVector<const GlobalValue *, 16> Reached;
  Reached.insert(&Kernel);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const auto *F = dyn_cast<Function>(Reached[I]);
    if (!F || F->isIntrinsic())
      continue;
    StringRef Name = symbolOf(*F);
    if (isRuntimeFunction(Name)) {
      Forks |= Name.starts_with("__kmpc_parallel_");
      Loops |= Name.contains("_static_loop_");
    } else if (F->isDeclaration()) {
      // A math function has no directives.
      SeesAll &= F->onlyReadsMemory();
    } else {
      Loops |= hasLoop(*F);
      SeesAll &= !hasIndirectCall(*F);
      Found.IsUnoptimized |= F->hasOptNone() && isMadeForOpenMP(Name);
      Reached.set_union(Graph.referencesOf(*F));
    }
  }
  if (Loops || SeesAll)
    Found.HasLoop = Loops;
  if (CallsRuntime && (Forks || SeesAll))
    Found.HasParallel = Forks;
  return Found;
}
