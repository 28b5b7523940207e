// Finds a kernel's file and line in the sources, for code without debug info.

#ifndef OCC_SOURCE_SOURCELOCATOR_H
#define OCC_SOURCE_SOURCELOCATOR_H

#include "Record/Kernel.h"
#include "Source/Languages.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Fills in Where for the kernels that have no file, and leaves it alone where
/// the sources are not conclusive. It searches \p Sources and the files that
/// they include with quotes, from their own folder or from \p IncludeFolders.
void locateInSources(llvm::MutableArrayRef<Kernel> Kernels,
                     llvm::ArrayRef<std::string> Sources,
                     llvm::ArrayRef<std::string> IncludeFolders = {});
void locateInSources(llvm::ArrayRef<Kernel *> Kernels,
                     llvm::ArrayRef<std::string> Sources,
                     llvm::ArrayRef<std::string> IncludeFolders);

} // namespace occ

#endif
