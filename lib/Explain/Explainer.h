// Joins what the functions of a module show into each kernel's explanation.

#ifndef OCC_EXPLAIN_EXPLAINER_H
#define OCC_EXPLAIN_EXPLAINER_H

#include "CodeGen/ModuleFacts.h"
#include "Explain/Frame.h"
#include "Explain/Pressure.h"

namespace occ {

class Explainer {
  struct FunctionFacts {
    FunctionPressure Pressure;
    FunctionFrame Frame;
  };
  IRNotes Notes;
  llvm::DenseMap<const llvm::GlobalValue *, FunctionFacts> Functions;

  void explainRegisters(llvm::ArrayRef<const llvm::GlobalValue *> Reached,
                        const Kernel &K, Explanation &E);
  void explainScratch(const llvm::Function &F, const Kernel &K,
                      ReferenceGraph &Graph, Explanation &E);

public:
  explicit Explainer(IRNotes Notes) : Notes(std::move(Notes)) {}

  void function(const llvm::MachineFunction &MF);
  /// Once, after the last function.
  void finish(const llvm::Module &M);
  /// \p K has the totals of \p F.
  Explanation explain(const llvm::Function &F, const Kernel &K,
                      ReferenceGraph &Graph);
};

} // namespace occ

#endif
