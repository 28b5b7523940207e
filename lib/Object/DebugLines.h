// Where kernels are, from the debug info of a code object or a cubin.

#ifndef OCC_OBJECT_DEBUGLINES_H
#define OCC_OBJECT_DEBUGLINES_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// The places of those of \p Kernels that \p Image has sound debug info for.
/// This turns on LLVM's crash recovery for the process, so it is not for the
/// plugin.
FactList readDebugLines(llvm::StringRef Image,
                        llvm::ArrayRef<KernelFacts> Kernels);

} // namespace occ

#endif
