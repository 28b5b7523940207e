// The kinds of change that can help a kernel. Each looks at a kernel's causes
// and limiters, and proposes a candidate.

#ifndef OCC_CURES_CURES_H
#define OCC_CURES_CURES_H

#include "Cures/Candidate.h"

namespace occ {

struct Proposal {
  Candidate Change;
  /// The inliner's threshold, the register budget or the block size; else 0.
  unsigned Limit = 0;
  /// What the user writes to ask for a limit on one kernel. It is empty for
  /// other cures, and if the compiler has no way to ask.
  std::string How = {};
  /// The block size that the kernel may be launched with afterwards, if that
  /// can differ from the present one.
  Count BlockSize = {};
};

/// Which kernels a candidate acts on.
enum class Reach { Kernel, File, Program };

struct Cure {
  /// Names the cure in records and in the manual.
  llvm::StringLiteral Name;
  /// Completes "tried ..." in a note.
  llvm::StringLiteral Title;
  /// tune keeps a cure with Risk::None, and only lists one with Risk::Speed.
  /// Risk::Results is tried only with --allow=oversubscription.
  occ::Risk Risk;
  /// tune gives flags, so it skips the cures that act on a single kernel.
  occ::Reach Reach;
  /// Whether the cure answers a cause. Its outcome is then reported even
  /// without a gain, and less scratch counts as a gain.
  bool AnswersCause;
  /// Returns nothing if the cure cannot help \p K, which must have an occupancy
  /// and levers.
  std::optional<Proposal> (*Propose)(const Kernel &K);
  /// An option of LLVM that is added to each proposal. Trials also apply it
  /// when they find it on the user's command line.
  llvm::StringLiteral Option = "";
};

/// Returns the cures in the order in which they are tried.
llvm::ArrayRef<Cure> allCures();

/// Returns null for a cure that only a later release knows.
const Cure *cureNamed(llvm::StringRef Name);

} // namespace occ

#endif
