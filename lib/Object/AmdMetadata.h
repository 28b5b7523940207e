// The MessagePack note of an AMD code object, versions 3 to 6.

#ifndef OCC_OBJECT_AMDMETADATA_H
#define OCC_OBJECT_AMDMETADATA_H

#include "Kernel/KernelFacts.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Appends to \p Kernels each kernel that \p Note describes, with its symbol,
/// target, resources and launch bounds.
llvm::Error readAmdMetadata(llvm::StringRef Note, Evidence From,
                            FactList &Kernels);

} // namespace occ

#endif
