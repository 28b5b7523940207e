// Places a wrapper's kernel at the user's lambda or functor.

#ifndef OCC_SOURCE_BODYLOCATOR_H
#define OCC_SOURCE_BODYLOCATOR_H

#include "Source/SourceLocator.h"

namespace occ {

/// Changes a kernel's place only if the sources leave no doubt.
void locateBodies(llvm::ArrayRef<Kernel *> Kernels, const SourceSearch &Search);

} // namespace occ

#endif
