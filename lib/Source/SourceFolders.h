// Finds sources in the folders around a build.

#ifndef OCC_SOURCE_SOURCEFOLDERS_H
#define OCC_SOURCE_SOURCEFOLDERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace occ {

/// Those in \p Folder itself, sorted.
std::vector<std::string> sourcesIn(llvm::StringRef Folder);

/// Those around the build in \p Folder after which one of its files is named,
/// as flux.o is after flux.f90. They are sorted.
std::vector<std::string> sourcesOfBuild(llvm::StringRef Folder);

/// Looks for the sources with the inode numbers that regions' symbols hold.
struct InodeSearch {
  /// Older compilers keep only the low 32 bits.
  std::set<uint32_t> Wanted;
  std::vector<std::string> Found;

  void searchUnder(llvm::ArrayRef<std::string> Folders);
  /// Not in the folders under it.
  void searchIn(llvm::StringRef Folder);

private:
  /// Returns whether more are wanted.
  bool take(const std::string &Path);
};

} // namespace occ

#endif
