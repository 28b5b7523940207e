// Finds out which of a command's possible outputs it has written.

#ifndef OCC_COMMAND_WRITTENFILES_H
#define OCC_COMMAND_WRITTENFILES_H

#include "llvm/ADT/StringMap.h"
#include <array>
#include <string>
#include <vector>

namespace occ {

class WrittenFiles {
  /// A file's inode, size and ctime (seconds, then nanoseconds). A write or a
  /// replacement of the file changes the stamp.
  using Stamp = std::array<int64_t, 4>;
  std::vector<std::string> Candidates;
  llvm::StringMap<Stamp> Before;

  llvm::StringMap<Stamp> stamps() const;

public:
  /// Construct this object before the command runs.
  explicit WrittenFiles(std::vector<std::string> Candidates)
      : Candidates(std::move(Candidates)), Before(stamps()) {}

  /// Returns the regular files that were written since construction, sorted.
  std::vector<std::string> since() const;
};

} // namespace occ

#endif
