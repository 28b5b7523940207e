// Where kernels are, from the debug info of a code object, a cubin or PTX.

#ifndef OCC_OBJECT_DEBUGLINES_H
#define OCC_OBJECT_DEBUGLINES_H

#include "Record/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Fills in Where for the kernels that were read from \p Image. Debug info that
/// is absent or damaged leaves it as it is. This turns on LLVM's crash recovery
/// for the process, so it is not for the plugin.
void locateInDebugInfo(llvm::MutableArrayRef<Kernel> Kernels,
                       llvm::StringRef Image);

} // namespace occ

#endif
