// Places a wrapper's kernel at the user's lambda or functor.

#ifndef OCC_SOURCE_BODYLOCATOR_H
#define OCC_SOURCE_BODYLOCATOR_H

#include "Source/SourceLocator.h"

namespace occ {

/// It leaves a kernel alone where the sources are not conclusive.
void locateBodies(llvm::ArrayRef<Kernel *> Kernels, const SourceSearch &Search);

} // namespace occ

#endif
