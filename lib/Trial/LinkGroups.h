// Sorts unlinked device code into the programs that it can make up.

#ifndef OCC_TRIAL_LINKGROUPS_H
#define OCC_TRIAL_LINKGROUPS_H

#include "Trial/Job.h"

namespace occ {

struct LinkUnit {
  llvm::StringRef Path;
  const ModuleSurvey *Survey;
  bool HostHasMain;
};

/// Indices of units.
struct LinkGroup {
  /// Each unit with kernels is here in exactly one group.
  std::vector<size_t> Reported;
  /// Those that define what the others use.
  std::vector<size_t> Needed;
  /// A routine that the group needs and that two units define. Nothing tells
  /// which of them its program has, so neither is among the needed ones.
  struct Rivals {
    llvm::StringRef Symbol;
    size_t First, Second;
  };
  std::vector<Rivals> Undecided = {};
};

/// No group has two host mains, or a strong symbol twice. \p Units are for one
/// target, and neighbours in them most likely belong together.
std::vector<LinkGroup> groupIntoPrograms(llvm::ArrayRef<LinkUnit> Units);

} // namespace occ

#endif
