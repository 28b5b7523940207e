// Builds the stand-in for the OpenMP device runtime, on AMD.

#ifndef OCC_WORKER_AMD_STANDIN_H
#define OCC_WORKER_AMD_STANDIN_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Returns bitcode whose entry points have the signatures that \p Users call.
llvm::Expected<std::string>
buildStandIn(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Users,
             const llvm::DataLayout &Layout);

} // namespace occ

#endif
