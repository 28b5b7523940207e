// Reads Triton's cache, which has a folder for each variant of a kernel.

#ifndef OCC_LAUNCH_TRITON_H
#define OCC_LAUNCH_TRITON_H

#include "Kernel/KernelFacts.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Whether \p Path is Triton's IR, assembly or PTX, and has a binary beside it.
bool isTritonStage(llvm::StringRef Path);

/// Reads the launch of the kernel in \p Path from Triton's NAME.json beside it.
/// The symbol is left empty. The result is absent if \p Path is not Triton's.
llvm::Expected<std::optional<KernelFacts>>
readTritonLaunch(llvm::StringRef Path);

} // namespace occ

#endif
