#include "Command/WrittenFiles.h"
#include "llvm/ADT/STLExtras.h"
#include <sys/stat.h>

using namespace llvm;
using namespace occ;

StringMap<WrittenFiles::Stamp> WrittenFiles::stamps() const {
  StringMap<Stamp> Stamps;
  for (const std::string &Path : Candidates) {
    struct stat Status = {};
    if (Path != "-" && ::stat(Path.c_str(), &Status) == 0 &&
        S_ISREG(Status.st_mode))
      Stamps[Path] = {int64_t(Status.st_ino), Status.st_size,
                      Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec};
  }
  return Stamps;
}

std::vector<std::string> WrittenFiles::since() const {
  std::vector<std::string> Paths;
  for (const auto &[Path, Now] : stamps())
    if (Before.lookup(Path) != Now)
      Paths.push_back(Path.str());
  sort(Paths);
  return Paths;
}
