// Finds kernels' source lines in the debug info of a code object or a cubin.

#ifndef OCC_OBJECT_DEBUGLINES_H
#define OCC_OBJECT_DEBUGLINES_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Returns facts that hold the source lines of \p Kernels, where \p Image has
/// valid debug info. The plugin must not call this function, because it turns
/// on LLVM's crash recovery for the whole process.
FactList readDebugLines(llvm::StringRef Image,
                        llvm::ArrayRef<KernelFacts> Kernels);

} // namespace occ

#endif
