// Finds a kernel's file and line in the sources, for code without debug info.

#ifndef OCC_SOURCE_SOURCELOCATOR_H
#define OCC_SOURCE_SOURCELOCATOR_H

#include "Record/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Whether \p Path is named like a C, C++, CUDA, HIP, OpenCL or Fortran file.
bool isSourceFile(llvm::StringRef Path);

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
