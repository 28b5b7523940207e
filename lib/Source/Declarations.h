// A kernel that a header declares can be launched from any file that includes
// the header.

#ifndef OCC_SOURCE_DECLARATIONS_H
#define OCC_SOURCE_DECLARATIONS_H

#include "Source/SourceLocator.h"

namespace occ {

/// Sets Structure::IsInHeader, for the HIP and CUDA kernels whose own file
/// launches them. Their places must be known by now.
void markDeclaredInHeaders(llvm::ArrayRef<Kernel *> Kernels,
                           const SourceSearch &Search);

} // namespace occ

#endif
