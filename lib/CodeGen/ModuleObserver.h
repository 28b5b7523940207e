// Adds to a kernel's totals what its binary cannot tell.

#ifndef OCC_CODEGEN_MODULEOBSERVER_H
#define OCC_CODEGEN_MODULEOBSERVER_H

#include "CodeGen/CodeGenHook.h"
#include "Explain/Explainer.h"

namespace occ {

class ModuleObserver {
  llvm::DenseMap<const llvm::GlobalValue *, unsigned> SpillStores;

  llvm::DenseSet<const llvm::GlobalValue *> WithIndirectCalls;
  std::optional<Explainer> Explaining;

public:
  /// Whether other files' code can still join this module's.
  bool LinkFollows = false;

  /// Makes complete() add explanations. Call it before the first function.
  void explainWith(IRNotes Notes) { Explaining.emplace(std::move(Notes)); }

  void function(const llvm::MachineFunction &MF);

  /// \p Kernels come from the code that was emitted for \p M.
  void complete(const llvm::Module &M, llvm::MutableArrayRef<Kernel> Kernels);
};

} // namespace occ

#endif
