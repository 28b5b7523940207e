// The workers that are installed beside the command, one for each LLVM.

#ifndef OCC_TRIAL_WORKERS_H
#define OCC_TRIAL_WORKERS_H

#include "Trial/Job.h"

namespace occ {

class Workers {
  struct Build {
    unsigned Major;
    std::string Name;
  };
  std::string Folder;
  /// The newest LLVM comes first, and a plain build before its variants.
  std::vector<Build> Builds;

public:
  Workers();

  /// Runs \p J with the LLVM that its settings name. If they name none, takes
  /// LLVM version \p Producer if that is installed, and otherwise the newest.
  JobResult run(const Job &J, unsigned Producer) const;
};

} // namespace occ

#endif
