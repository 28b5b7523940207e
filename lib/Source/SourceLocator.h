// Finds a kernel's file and line in the sources, for code without debug info.

#ifndef OCC_SOURCE_SOURCELOCATOR_H
#define OCC_SOURCE_SOURCELOCATOR_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

struct SourceSearch {
  /// Files are read with their quoted includes, which IncludeFolders help find.
  std::vector<std::string> Files, IncludeFolders;
  /// The file being compiled, if any. A kernel that the search does not find is
  /// placed in this file, unless the kernel's line rules that out.
  std::string Compiled;
  /// Build folders. The sources near them are searched for the kernels that are
  /// not found in Files.
  std::vector<std::string> Builds = {};
  /// Whether to follow `#include <...>` too, outside the vendors' own headers.
  bool FollowsBrackets = false;
};

/// Returns \p Search with the likely sources of its Builds added to its Files.
SourceSearch withSourcesOfBuilds(SourceSearch Search);

/// Fills in Where for the kernels that have no file. It leaves a kernel alone
/// where the sources are not conclusive.
void locateInSources(llvm::ArrayRef<Kernel *> Kernels,
                     const SourceSearch &Search);

/// Visits Search.Files and then the files that they include, but not Builds.
void forEachSource(
    const SourceSearch &Search,
    llvm::function_ref<void(llvm::StringRef Path, llvm::StringRef Text)> Visit);

/// Places each kernel of a wrapper such as Kokkos at the user's lambda or
/// functor, if the sources leave no doubt.
void locateBodies(llvm::ArrayRef<Kernel *> Kernels, const SourceSearch &Search);

/// Sets Structure::IsInHeader, for the HIP and CUDA kernels whose own file
/// launches them. Their places must be known by now.
void markDeclaredInHeaders(llvm::ArrayRef<Kernel *> Kernels,
                           const SourceSearch &Search);

} // namespace occ

#endif
