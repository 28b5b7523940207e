// Takes out of a module the code that a trial does not need.

#ifndef OCC_WORKER_COMPILE_PRUNE_H
#define OCC_WORKER_COMPILE_PRUNE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// Deletes the kernels that are not wanted, and the functions that the counts
/// of the others do not depend on.
void keepKernels(llvm::Module &M,
                 llvm::function_ref<bool(llvm::StringRef Symbol)> IsWanted);

/// Deletes only those kernels and their own private functions. The result can
/// still be linked.
void dropKernels(llvm::Module &M,
                 llvm::function_ref<bool(llvm::StringRef Symbol)> IsWanted);

} // namespace occ

#endif
