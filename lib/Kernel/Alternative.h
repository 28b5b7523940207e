// The resources that a kernel would get in another program, or from another
// link of its program. A compile cannot see the link, so a trial tries several.

#ifndef OCC_KERNEL_ALTERNATIVE_H
#define OCC_KERNEL_ALTERNATIVE_H

#include "Hardware/Resources.h"

namespace occ {

/// What differs between an alternative's program and the kernel's own.
enum class Influence {
  /// An influence that only a later release knows.
  Other,
  LinkOrder,
  OtherKernels,
  LinkOptions,
  /// The alternative is for a program with no kernel in any other file.
  Alone,
  /// Kernel::Resources is for a program with no kernel in any other file.
  NotAlone,
};

/// The names in records, indexed by Influence.
inline constexpr llvm::StringLiteral InfluenceKeys[] = {
    "other",        "link-order", "other-kernels",
    "link-options", "alone",      "not-alone"};

struct Alternative {
  Influence Why = Influence::Other;
  occ::Resources Resources;
};

} // namespace occ

#endif
