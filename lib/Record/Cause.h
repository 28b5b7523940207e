// Why a kernel does worse than it could. Analysis/Causes.cpp finds these, and
// Views/CauseText.cpp words them.

#ifndef OCC_RECORD_CAUSE_H
#define OCC_RECORD_CAUSE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

enum class CauseKind {
  /// A kind that only a later release knows.
  Other,
  Serial,
  OneTeam,
  OneThreadPerTeam,
  GenericMode,
  NotInlined,
  PromotedToLDS,
  Runtime,
  RegisterCap,
  BoundTooLarge,
  UnusedLimit,
  SmallGrid,
  SpillsToAGPRs,
};

/// The names in records, indexed by CauseKind.
inline constexpr llvm::StringLiteral CauseKeys[] = {"other",
                                                    "serial",
                                                    "one-team",
                                                    "one-thread-per-team",
                                                    "generic-mode",
                                                    "not-inlined",
                                                    "promoted-to-lds",
                                                    "runtime",
                                                    "register-cap",
                                                    "bound-too-large",
                                                    "unused-thread-limit",
                                                    "small-grid",
                                                    "spills-to-agprs"};

struct Cause {
  CauseKind Kind = CauseKind::Other;
  /// The cause and the next thing to do, in words.
  std::string Detail = {};
};

} // namespace occ

#endif
