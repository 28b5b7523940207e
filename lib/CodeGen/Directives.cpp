#include "CodeGen/Directives.h"
#include "Source/CompilerCode.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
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

/// Whether \p F has a loop, other than the retry loop of an atomic update.
static bool hasLoop(const Function &F) {
  auto IsAtomic = [](const BasicBlock *Block) {
    return any_of(*Block, IsaPred<AtomicCmpXchgInst>);
  };
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle() &&
        ((*Component).size() > 1 || !IsAtomic((*Component).front())))
      return true;
  return false;
}

std::optional<std::pair<int32_t, int32_t>>
occ::teamsOf(const Function &Kernel) {
  constexpr unsigned LeastField = 5, MostField = 6;
  const Constant *Settings = settingsOf(Kernel);
  if (!Settings)
    return std::nullopt;
  const auto *Least =
      dyn_cast_or_null<ConstantInt>(Settings->getAggregateElement(LeastField));
  const auto *Most =
      dyn_cast_or_null<ConstantInt>(Settings->getAggregateElement(MostField));
  if (!Least || !Most)
    return std::nullopt;
  return std::pair(int32_t(Least->getSExtValue()),
                   int32_t(Most->getSExtValue()));
}

Structure occ::structureOf(const Function &Kernel, ReferenceGraph &Graph,
                           bool CallsRuntime) {
  Structure Found;
  Found.IsUnoptimized = Kernel.hasOptNone();
  auto Teams = teamsOf(Kernel);
  if (!Teams)
    return Found;
  Found.HasTeams = hasTeams(Teams->first, Teams->second);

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
      // A function that writes no memory, such as sin, has no directives.
      SeesAll &= F->onlyReadsMemory();
    } else {
      Loops |= hasLoop(*F);
      SeesAll &= !hasIndirectCall(*F);
      Found.IsUnoptimized |= F->hasOptNone() && isMadeForOpenMP(Name);
      Reached.set_union(Graph.referencesOf(*F));
    }
  }
  Found.HasLoop = Loops;
  if (CallsRuntime && (Forks || SeesAll))
    Found.HasParallel = Forks;
  return Found;
}
