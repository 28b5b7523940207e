// Builds the stand-in for the OpenMP device runtime, on AMD.

#ifndef OCC_WORKER_AMD_STANDIN_H
#define OCC_WORKER_AMD_STANDIN_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Bitcode with the entry points in the form in which \p Users call them.
llvm::Expected<std::string>
buildStandIn(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Users,
             const llvm::DataLayout &Layout);

} // namespace occ

#endif
