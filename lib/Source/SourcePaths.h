// Spells every source file from one root, so that a baseline survives a move.

#ifndef OCC_SOURCE_SOURCEPATHS_H
#define OCC_SOURCE_SOURCEPATHS_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/StringMap.h"

namespace occ {

class SourcePaths {
  std::string WorkingDirectory, Root, RealRoot;
  llvm::StringMap<std::string> Known;

public:
  /// \p Root is empty for the working directory.
  explicit SourcePaths(llvm::StringRef Root);

  llvm::StringRef workingDirectory() const { return WorkingDirectory; }

  /// Makes the path relative to the root, if it is under the root.
  std::string spell(llvm::StringRef Absolute) const;

  /// Makes the kernel's paths relative to the root if under it, else absolute.
  /// A relative path is read from \p Base, or left alone if \p Base is empty.
  void respell(Kernel &K, llvm::StringRef Base);
};

} // namespace occ

#endif
