// The folder that OCC_REMARKS_CACHE names. Many compiles on many machines may
// use it at once. It needs no locks, because an entry gets its name only when
// it is whole.

#ifndef OCC_WORKER_CACHE_CACHEFOLDER_H
#define OCC_WORKER_CACHE_CACHEFOLDER_H

#include "Trial/Protocol.h"
#include <set>

namespace occ {

/// A hash that tells apart any two lists of texts.
std::string digestOf(llvm::ArrayRef<std::string> Parts);

/// A file's real path, size and time; empty if there is no such file.
std::string identityOfFile(const std::string &Path);

class CacheFolder {
  const Settings &S;
  /// The subfolders that this job has written to, and that prune() visits.
  std::set<std::string> Written;

public:
  explicit CacheFolder(const Settings &S) : S(S) {}

  bool isOn() const { return !S.Cache.empty(); }

  /// The path of the entry whose key is \p Parts. The key also covers this
  /// worker's program file and its LLVM library.
  std::string pathFor(std::vector<std::string> Parts) const;

  /// Returns nullopt if the entry is missing or damaged.
  static std::optional<Rows> read(const std::string &Path);
  /// Returns a message for the user if the write fails, or else "".
  std::string write(const std::string &Path, const Rows &Entry);

  /// Deletes the entries that were used longest ago, until the limit holds.
  void prune() const;
};

} // namespace occ

#endif
