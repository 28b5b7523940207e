// Kernels' names and stable ids. An id has the form STEM[@FILE][#ORDINAL].

#ifndef OCC_ANALYSIS_IDENTITY_H
#define OCC_ANALYSIS_IDENTITY_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Sets Name and Id for all the kernels of one module or code object. A kernel
/// without a line gets the line that its symbol encodes. The kernels' files and
/// origins must already be set.
void identify(llvm::MutableArrayRef<Kernel> Kernels);

struct IdParts {
  llvm::StringRef Stem;
  /// Tells apart kernels of one name in different files; often empty.
  llvm::StringRef File;
  /// A region's place in its routine, from 1; 0 for a named kernel.
  unsigned Ordinal = 0;
};

IdParts splitId(llvm::StringRef Id);
std::string joinId(const IdParts &Parts);

} // namespace occ

#endif
