// Takes out of a module the code that a trial does not need.

#ifndef OCC_WORKER_COMPILE_PRUNE_H
#define OCC_WORKER_COMPILE_PRUNE_H

#include "llvm/IR/Module.h"

namespace occ {

/// Deletes the body of each function that no wanted kernel reaches. Deletes
/// nothing if a wanted kernel calls through a pointer.
void keepKernels(llvm::Module &M,
                 llvm::function_ref<bool(llvm::StringRef Symbol)> IsWanted);

/// Deletes only the unwanted kernels and the private functions that nothing
/// else uses. The result can still be linked.
void dropKernels(llvm::Module &M,
                 llvm::function_ref<bool(llvm::StringRef Symbol)> IsWanted);

/// Makes unwanted functions declarations, unless an alias needs their body.
void deleteBodies(llvm::Module &M,
                  llvm::function_ref<bool(const llvm::Function &)> IsUnwanted);

bool callsThroughPointer(const llvm::GlobalValue *Value);

} // namespace occ

#endif
