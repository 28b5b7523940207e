#include "CodeGen/ModuleObserver.h"
#include "CodeGen/Spills.h"
#include "Source/Names.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

void ModuleObserver::function(const MachineFunction &MF) {
  SpillStores[&MF.getFunction()] = countSpillStores(MF);
  if (hasIndirectCall(MF.getFunction()))
    WithIndirectCalls.insert(&MF.getFunction());
}

static DenseSet<const GlobalValue *> recursiveFunctions(const Module &M) {
  DenseSet<const GlobalValue *> Recursive;
  CallGraph Calls(const_cast<Module &>(M));
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (const CallGraphNode *Node : *Component)
        Recursive.insert(Node->getFunction());
  return Recursive;
}

static std::vector<std::string>
missingAmong(ArrayRef<const GlobalValue *> Reached) {
  std::vector<std::string> Missing;
  for (const GlobalValue *Value : Reached) {
    StringRef Name = symbolOf(*Value);
    if (Name.consume_front(MissingPrefix) ||
        (isa<Function>(Value) && Value->isDeclarationForLinker() &&
         !Name.starts_with("llvm.")))
      Missing.push_back(readableName(Name));
  }
  sort(Missing);
  Missing.erase(llvm::unique(Missing), Missing.end());
  return Missing;
}

FactList ModuleObserver::facts(const Module &M, bool LinkFollows) const {
  ReferenceGraph Graph;
  DenseSet<const GlobalValue *> Recursive = recursiveFunctions(M);
  FactList Kernels;
  for (const Function *F : kernelsIn(M)) {
    KernelFacts K{Evidence::CodeGeneration, symbolOf(*F).str()};
    std::vector<const GlobalValue *> Reached = Graph.reachedFrom(*F);
    K.DynamicShared = dynamicSharedOf(*F, Reached);
    uint64_t Stores = 0;
    bool CallsPointer = false;
    for (const GlobalValue *Callee : Reached) {
      Stores += Callee == F ? 0 : SpillStores.lookup(Callee);
      K.Recurses |= Recursive.contains(Callee);
      CallsPointer |= WithIndirectCalls.contains(Callee);
    }
    if (CallsPointer && LinkFollows)
      K.Doubts.push_back(
          {isOpenMPDevice(M) ? DoubtKind::RegionCall : DoubtKind::PointerCall});
    // For NVIDIA, ptxas does the spilling, and the cubins tell what is missing.
    if (isAmd(M)) {
      K.Missing = missingAmong(Reached);
      if (Stores || (!CallsPointer && K.Missing->empty()))
        K.Resources.CalleeSpillStores = Stores;
    }
    Kernels.push_back(std::move(K));
  }
  return Kernels;
}
