// Triton's cache, which has a folder for each variant of a kernel.

#ifndef OCC_LAUNCH_TRITON_H
#define OCC_LAUNCH_TRITON_H

#include "Kernel/KernelFacts.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Whether \p Path is something that Triton made on the way to a binary beside
/// it.
bool isTritonStage(llvm::StringRef Path);

/// What Triton's NAME.json says of the kernel in the file \p Path beside it.
/// The symbol is left empty. The result is absent if \p Path is not from
/// Triton.
llvm::Expected<std::optional<KernelFacts>>
readTritonLaunch(llvm::StringRef Path);

} // namespace occ

#endif
