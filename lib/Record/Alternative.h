// What a kernel would get in another program, or from another link of the same
// one. A compile sees neither, so a trial tries several.

#ifndef OCC_RECORD_ALTERNATIVE_H
#define OCC_RECORD_ALTERNATIVE_H

#include "Hardware/Resources.h"

namespace occ {

/// What sets an alternative apart.
enum class Influence {
  /// One that only a later release knows.
  Other,
  LinkOrder,
  OtherKernels,
  LinkOptions,
};

/// The names in records, indexed by Influence.
inline constexpr llvm::StringLiteral InfluenceKeys[] = {
    "other", "link-order", "other-kernels", "link-options"};

struct Alternative {
  Influence Why = Influence::Other;
  occ::Resources Resources;
};

} // namespace occ

#endif
