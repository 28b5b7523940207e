// Reads AMD code objects, the only source of an AMD kernel's resource totals.

#ifndef OCC_OBJECT_AMDCODEOBJECT_H
#define OCC_OBJECT_AMDCODEOBJECT_H

#include "Kernel/KernelFacts.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Reads the kernels of a linked or relocatable code object. \p From says
/// whether the build or a trial made the code object.
llvm::Expected<FactList> readAmdCodeObject(llvm::StringRef Bytes,
                                           Evidence From);

} // namespace occ

#endif
