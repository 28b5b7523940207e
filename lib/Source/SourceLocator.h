// Finds a kernel's file and line in the sources, for code without debug info.

#ifndef OCC_SOURCE_SOURCELOCATOR_H
#define OCC_SOURCE_SOURCELOCATOR_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

struct SourceSearch {
  /// These are searched, and so are the files that they include with quotes.
  std::vector<std::string> Files, IncludeFolders;
  /// The file that is being compiled, if there is one. A kernel that is found
  /// nowhere is taken to be in it, unless its line shows that it is not.
  std::string Compiled;
  /// The folders of builds. The sources around them are searched for the
  /// kernels that Files do not have.
  std::vector<std::string> Builds = {};
  /// Whether to follow `#include <...>` too, outside the vendors' own headers.
  bool FollowsBrackets = false;
};

/// \p Search with the likely sources of its builds among its files.
SourceSearch withSourcesOfBuilds(SourceSearch Search);

/// Fills in Where for the kernels that have no file. It leaves a kernel alone
/// where the sources are not conclusive.
void locateInSources(llvm::ArrayRef<Kernel *> Kernels,
                     const SourceSearch &Search);

/// Visits the files of \p Search, and then those that they include.
void forEachSource(
    const SourceSearch &Search,
    llvm::function_ref<void(llvm::StringRef Path, llvm::StringRef Text)> Visit);

} // namespace occ

#endif
