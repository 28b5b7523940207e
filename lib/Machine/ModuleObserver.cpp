#include "Machine/ModuleObserver.h"
#include "Machine/Spills.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

void ModuleObserver::function(const MachineFunction &MF) {
  SpillStores[&MF.getFunction()] = countSpillStores(MF);
}

void ModuleObserver::complete(const Module &M,
                              MutableArrayRef<Kernel> Kernels) {
  StringMap<const Function *> BySymbol;
  for (const Function *F : kernelsIn(M))
    BySymbol[symbolOf(*F)] = F;
  ReferenceGraph Graph;
  for (Kernel &K : Kernels) {
    const Function *F = BySymbol.lookup(K.Symbol);
    if (!F)
      continue;
    Kernel Described = describeKernel(*F, Graph);
    K.Where = std::move(Described.Where);
    K.Compiler = std::move(Described.Compiler);
    if (!K.Resources.VGPRs)
      continue;
    K.Missing = std::move(Described.Missing);
    uint64_t Stores = 0;
    for (const GlobalValue *Callee : Graph.reachedFrom(*F))
      Stores += Callee == F ? 0 : SpillStores.lookup(Callee);
    K.Resources.CalleeSpillStores = Stores;
  }
}
