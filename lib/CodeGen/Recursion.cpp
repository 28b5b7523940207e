#include "CodeGen/Recursion.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static void addPointerCalls(const Module &M, CallGraph &Calls,
                            const Recursion::Functions &Targets) {
  DenseMap<const Type *, std::vector<CallGraphNode *>> ByType;
  for (const Function &F : M)
    if (Targets.contains(&F))
      ByType[F.getFunctionType()].push_back(Calls[&F]);
  for (const Function &F : M) {
    SmallPtrSet<const Type *, 4> Called;
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->isIndirectCall() &&
          Called.insert(Call->getFunctionType()).second)
        for (CallGraphNode *Target : ByType[Call->getFunctionType()])
          Calls[&F]->addCalledFunction(nullptr, Target);
  }
}

Recursion occ::findRecursion(const Module &M) {
  Recursion Found;
  CallGraph Calls(const_cast<Module &>(M));
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      for (const CallGraphNode *Node : *Component)
        Found.Direct.insert(Node->getFunction());

  for (const Function &F : M)
    if (!F.isDeclaration() && F.hasAddressTaken())
      Found.Targets.insert(&F);
  addPointerCalls(M, Calls, Found.Targets);
  auto IsPossible = [&](const CallGraphNode::CallRecord &Call) {
    const Function *Callee = Call.second->getFunction();
    return Callee && Found.Possible.contains(Callee);
  };
  // One pass is enough, because callees are visited before their callers.
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    for (const CallGraphNode *Node : *Component)
      if (Component.hasCycle() || any_of(*Node, IsPossible))
        Found.Possible.insert(Node->getFunction());
  return Found;
}
