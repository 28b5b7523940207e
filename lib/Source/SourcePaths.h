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

  /// Relative if it is under the root.
  std::string spell(llvm::StringRef Absolute) const;

  /// Makes the kernel's paths relative if they are under the root, and else
  /// absolute. Relative ones build on \p Base; with none, they stay as they
  /// are.
  void respell(Kernel &K, llvm::StringRef Base);
};

} // namespace occ

#endif
