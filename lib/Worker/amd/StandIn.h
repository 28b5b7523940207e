// Builds the stand-in for the OpenMP device runtime, on AMD.

#ifndef OCC_WORKER_AMD_STANDIN_H
#define OCC_WORKER_AMD_STANDIN_H

#include "Record/Kernel.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Returns bitcode whose entry points have the signatures that \p Users call.
llvm::Expected<std::string>
buildStandIn(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Users,
             const llvm::DataLayout &Layout);

/// Names the kind of code, if \p K is of one for which the stand-in is known to
/// be too hopeful. Else it is empty.
llvm::StringRef beyondStandIn(const Kernel &K, bool IsFullyOptimized);

} // namespace occ

#endif
