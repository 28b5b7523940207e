// Finds sources in the folders around a build.

#ifndef OCC_SOURCE_SOURCEFOLDERS_H
#define OCC_SOURCE_SOURCEFOLDERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace occ {

/// Returns the source files directly in \p Folder, sorted.
std::vector<std::string> sourcesIn(llvm::StringRef Folder);

/// Returns, sorted, the sources near the build in \p Folder that share a stem
/// with one of the build's files, as flux.f90 does with flux.o.
std::vector<std::string> sourcesOfBuild(llvm::StringRef Folder);

/// Finds source files by the inode numbers in the symbols of OpenMP regions.
struct InodeSearch {
  /// The low 32 bits of each inode number. Older compilers keep only those.
  std::set<uint32_t> Wanted;
  std::vector<std::string> Found;

  void searchUnder(llvm::ArrayRef<std::string> Folders);
  /// Searches \p Folder, but not its subfolders.
  void searchIn(llvm::StringRef Folder);

private:
  /// Adds \p Path to Found if it is wanted. Returns whether Wanted has more.
  bool take(const std::string &Path);
};

} // namespace occ

#endif
