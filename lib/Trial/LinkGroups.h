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

/// The units of one program, given by their indices.
struct LinkGroup {
  /// The units with kernels. Each such unit is reported in exactly one group.
  std::vector<size_t> Reported;
  /// The further units that define what the group uses.
  std::vector<size_t> Needed;
  /// A routine that the group needs and that two units define. Nothing tells
  /// which unit the program has, so neither is added to Needed.
  struct Rivals {
    llvm::StringRef Symbol;
    size_t First, Second;
  };
  std::vector<Rivals> Undecided = {};
};

/// Returns a group per program. None has two host mains or a strong symbol
/// twice. All \p Units must be for one target. Related units should be
/// adjacent, because a unit joins the first group that it fits.
std::vector<LinkGroup> groupIntoPrograms(llvm::ArrayRef<LinkUnit> Units);

} // namespace occ

#endif
