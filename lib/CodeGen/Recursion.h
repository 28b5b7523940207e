// Finds the functions of a module that can call themselves.

#ifndef OCC_CODEGEN_RECURSION_H
#define OCC_CODEGEN_RECURSION_H

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace occ {

struct Recursion {
  using Functions = llvm::DenseSet<const llvm::GlobalValue *>;
  /// Those that a pointer can lead to.
  Functions Targets;
  /// Those on a cycle of direct calls.
  Functions Direct;
  /// Those whose calls can lead to any cycle. A call through a pointer may go
  /// to each target of its type.
  Functions Possible;
};

Recursion findRecursion(const llvm::Module &M);

} // namespace occ

#endif
