// What a further trial could change about a kernel. Only the worker knows this,
// and records do not hold it.

#ifndef OCC_RECORD_LEVERS_H
#define OCC_RECORD_LEVERS_H

#include "Hardware/Resources.h"
#include <string>
#include <vector>

namespace occ {

/// What a kernel gets in one of the programs that a trial has linked.
struct ProgramOutcome {
  /// Tells the programs of a trial apart: "in the opposite order".
  std::string Program;
  occ::Resources Resources;
};

struct Levers {
  /// Whether the link generates its code, and not the compile.
  bool AtLink = false;
  /// The major version. It decides how options reach the link.
  unsigned LLVM = 0;
  /// The inliner's threshold that would take in the bodies that stayed calls.
  Count InlineThreshold = {};
  bool CanOversubscribe = false;
  /// The likeliest program comes first. A program that the trial has skipped
  /// would give the same as that one.
  std::vector<ProgramOutcome> Programs = {};
};

} // namespace occ

#endif
