#include "CodeGen/ModuleObserver.h"
#include "CodeGen/Spills.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

void ModuleObserver::function(const MachineFunction &MF) {
  SpillStores[&MF.getFunction()] = countSpillStores(MF);
  if (hasIndirectCall(MF.getFunction()))
    WithIndirectCalls.insert(&MF.getFunction());
  if (Explaining)
    Explaining->function(MF);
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

void ModuleObserver::complete(const Module &M,
                              MutableArrayRef<Kernel> Kernels) {
  StringMap<const Function *> BySymbol;
  for (const Function *F : kernelsIn(M))
    BySymbol[symbolOf(*F)] = F;
  if (Explaining)
    Explaining->finish(M);
  ReferenceGraph Graph;
  DenseSet<const GlobalValue *> Recursive = recursiveFunctions(M);
  for (Kernel &K : Kernels) {
    const Function *F = BySymbol.lookup(K.Symbol);
    if (!F)
      continue;
    Kernel Described = describeKernel(*F, Graph);
    K.Where = std::move(Described.Where);
    K.Compiler = std::move(Described.Compiler);
    if (Explaining && K.Resources.vectorRegisters()) {
      Explanation E = Explaining->explain(*F, K, Graph);
      // A worker may have tried advice already.
      if (K.Explain) {
        E.Tried = std::move(K.Explain->Tried);
        append_range(E.Hints, K.Explain->Hints);
      }
      K.Explain = std::move(E);
    }
    if (!Described.Launch.DynamicSharedBytes)
      K.Launch.DynamicSharedBytes.reset();
    if (Described.Launch.RequiredBlockSize)
      K.Launch.RequiredBlockSize = Described.Launch.RequiredBlockSize;

    uint64_t Stores = 0;
    bool Recurses = false, CallsPointer = false;
    for (const GlobalValue *Callee : Graph.reachedFrom(*F)) {
      Stores += Callee == F ? 0 : SpillStores.lookup(Callee);
      Recurses |= Recursive.contains(Callee);
      CallsPointer |= WithIndirectCalls.contains(Callee);
    }
    // Neither vendor's binary always owns up to it.
    if (Recurses && !K.Resources.DynamicStack.value_or(true))
      K.Notes.emplace_back("recursion can need more stack than this");
    if (CallsPointer && LinkFollows) {
      K.Notes.emplace_back("a call through a pointer can be charged for a "
                           "larger function in another file");
      // OpenMP's own such calls go to this file's regions.
      if (!isOpenMPDevice(M))
        K.Basis = std::min(K.Basis, Basis::Estimated);
    }
    if (!K.Resources.VGPRs)
      continue;
    K.Missing = std::move(Described.Missing);
    if (Stores || (!CallsPointer && K.Missing.empty()))
      K.Resources.CalleeSpillStores = Stores;
  }
}
