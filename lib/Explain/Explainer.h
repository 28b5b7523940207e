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

  void explainScratch(const llvm::Function &F, const Kernel &K,
                      ReferenceGraph &Graph, Explanation &E);
  void explainShared(const llvm::Function &F, const Kernel &K,
                     llvm::ArrayRef<const llvm::GlobalValue *> Reached,
                     Explanation &E);
  Explanation explainKernel(const llvm::Function &F, const Kernel &K,
                            ReferenceGraph &Graph);

public:
  explicit Explainer(IRNotes Notes) : Notes(std::move(Notes)) {}

  void function(const llvm::MachineFunction &MF);

  /// Call this once, after the last function. \p Kernels have the totals of the
  /// code that was generated for \p M.
  FactList explain(const llvm::Module &M, llvm::ArrayRef<Kernel> Kernels);
};

} // namespace occ

#endif
