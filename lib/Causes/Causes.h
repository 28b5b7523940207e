// Why a kernel does worse than it could. Each kind of cause is one file in the
// folder kinds, which defines a CauseKind of the file's name. The build lists
// those files in AllCauses.inc.

#ifndef OCC_CAUSES_CAUSES_H
#define OCC_CAUSES_CAUSES_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/StringExtras.h"

namespace occ {

/// The default for CauseKind::CanShow. With the same numbers, two kernels
/// differ only in what is known of them.
bool hasOtherNumbers(const Kernel &K, const Kernel &Other);

struct CauseKind {
  /// Names the cause in records and in the manual, and names its test.
  llvm::StringLiteral Name;
  /// Causes are looked for and listed from the lowest rank up, so the gravest
  /// come first. A cause can give way to one of a lower rank.
  unsigned Rank;
  /// Whether \p K has this cause. \p K has an occupancy.
  bool (*Holds)(const Kernel &K);
  /// The note for a kernel that has this cause: what is wrong, and what to do.
  std::string (*Describe)(const Kernel &K);
  /// For a comparison in which only \p Other has this cause: whether enough is
  /// known of \p K that it would show the cause too.
  bool (*CanShow)(const Kernel &K, const Kernel &Other) = hasOtherNumbers;
  /// The place of the note, where that is known and is not the kernel's own.
  SourceLine Kernel::*Place = &Kernel::Where;

  bool isIn(const Kernel &K) const { return K.hasCause(Name); }
};

namespace causes {
#define OCC_CAUSE(Kind) extern const CauseKind Kind;
#include "AllCauses.inc"
#undef OCC_CAUSE
} // namespace causes

/// Null for a kind that only a later release knows.
const CauseKind *causeNamed(llvm::StringRef Name);

/// Adds the causes of \p K, which has an occupancy.
void findCauses(Kernel &K);

/// The note for \p C, which is one of the causes of \p K.
std::string causeText(const Cause &C, const Kernel &K);

} // namespace occ

#endif
