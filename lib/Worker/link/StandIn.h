// Builds the stand-in for the OpenMP device runtime, on AMD.

#ifndef OCC_WORKER_LINK_STANDIN_H
#define OCC_WORKER_LINK_STANDIN_H

#include "Kernel/Kernel.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Returns the stand-in's bitcode, with the signatures that \p Users call.
llvm::Expected<std::string>
buildStandIn(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Users,
             const llvm::DataLayout &Layout);

/// If the stand-in is known to give \p K numbers that are too good, returns the
/// kind of code that causes this, or else "". \p From holds the kernel.
llvm::StringRef beyondStandIn(const Kernel &K, const llvm::Module &From,
                              llvm::CodeGenOptLevel Level);

} // namespace occ

#endif
