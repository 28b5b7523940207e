// The one source of every AMD kernel's totals.

#ifndef OCC_OBJECT_AMDCODEOBJECT_H
#define OCC_OBJECT_AMDCODEOBJECT_H

#include "Kernel/KernelFacts.h"
#include "llvm/Support/Error.h"

namespace occ {

/// The kernels of a linked or relocatable code object. \p From says whether it
/// is the build's own or a trial's.
llvm::Expected<FactList> readAmdCodeObject(llvm::StringRef Bytes,
                                           Evidence From);

} // namespace occ

#endif
