// Finds out which of a command's possible outputs it has written.

#ifndef OCC_COMMAND_WRITTENFILES_H
#define OCC_COMMAND_WRITTENFILES_H

#include "llvm/ADT/StringMap.h"
#include <array>
#include <string>
#include <vector>

namespace occ {

class WrittenFiles {
  /// Changes whenever a file is written or replaced.
  using Stamp = std::array<int64_t, 4>;
  std::vector<std::string> Candidates;
  llvm::StringMap<Stamp> Before;

  llvm::StringMap<Stamp> stamps() const;

public:
  /// Make this before the command runs.
  explicit WrittenFiles(std::vector<std::string> Candidates)
      : Candidates(std::move(Candidates)), Before(stamps()) {}

  /// The regular files that have been written since, sorted.
  std::vector<std::string> since() const;
};

} // namespace occ

#endif
