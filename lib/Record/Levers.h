// What a further trial could change about a kernel. Only the worker knows this,
// and records do not hold it.

#ifndef OCC_RECORD_LEVERS_H
#define OCC_RECORD_LEVERS_H

#include "Hardware/Resources.h"

namespace occ {

struct Levers {
  /// Whether the link generates its code, and not the compile.
  bool AtLink = false;
  /// The major version. It decides how options reach the link.
  unsigned LLVM = 0;
  /// The inliner's threshold that would take in the bodies that stayed calls.
  Count InlineThreshold = {};
  bool CanOversubscribe = false;
};

} // namespace occ

#endif
