// Whether a record still describes the files of its build.

#ifndef OCC_LOAD_RECORDAGE_H
#define OCC_LOAD_RECORDAGE_H

#include "Kernel/Record.h"

namespace occ {

/// A missing file counts as unchanged, because records are often read without
/// their build. All paths are absolute.
struct RecordAge {
  std::string Output;
  bool OutputChanged = false;
  /// The objects that the link or trial took code from, and that have changed.
  std::vector<std::string> ChangedObjects;
  /// The sources that were edited, while the output was not made again.
  std::vector<std::string> EditedSources;

  bool isStale() const { return OutputChanged || !ChangedObjects.empty(); }
};

/// Compares \p Step with the files on disk. \p Path is the record's own file.
RecordAge ageOf(const BuildStep &Step, llvm::StringRef Path);

/// The hashOfKernels() of the file's first finished image; empty if none.
std::string hashOfFirstImage(llvm::StringRef Path);

} // namespace occ

#endif
