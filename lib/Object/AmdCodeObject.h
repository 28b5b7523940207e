// The one source of every AMD kernel's totals.

#ifndef OCC_OBJECT_AMDCODEOBJECT_H
#define OCC_OBJECT_AMDCODEOBJECT_H

#include "Record/Kernel.h"
#include "llvm/Support/Error.h"

namespace occ {

/// The kernels of a linked or relocatable code object, as final, with no name,
/// id or occupancy yet.
llvm::Expected<std::vector<Kernel>> readAmdCodeObject(llvm::StringRef Bytes);

} // namespace occ

#endif
