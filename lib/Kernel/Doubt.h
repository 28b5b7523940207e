// A reason why a kernel's numbers may be wrong. Doubts.def lists the kinds.

#ifndef OCC_KERNEL_DOUBT_H
#define OCC_KERNEL_DOUBT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

enum class DoubtKind {
#define DOUBT(Kind, ...) Kind,
#include "Kernel/Doubts.def"
};

/// The names in records, indexed by DoubtKind.
inline constexpr llvm::StringLiteral DoubtKeys[] = {
#define DOUBT(Kind, Key, ...) Key,
#include "Kernel/Doubts.def"
};

struct Doubt {
  DoubtKind Kind = DoubtKind::Other;
  std::string Detail = {};

  bool operator==(const Doubt &Other) const {
    return Kind == Other.Kind && Detail == Other.Detail;
  }
};

} // namespace occ

#endif
