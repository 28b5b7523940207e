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
  /// The defined functions whose address is taken.
  Functions Targets;
  /// The functions on a cycle of direct calls.
  Functions Direct;
  /// The functions whose calls can lead to a cycle. A call through a pointer is
  /// assumed to reach every function in Targets that has the same type.
  Functions Possible;
};

Recursion findRecursion(const llvm::Module &M);

} // namespace occ

#endif
