// Which kernel of one build is which kernel of another.

#ifndef OCC_COMPARE_MATCH_H
#define OCC_COMPARE_MATCH_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Old is null for a new kernel, and New for a removed one.
struct KernelPair {
  const Kernel *Old, *New;
  /// Whether their names and places did not settle it.
  bool IsGuess = false;
};

/// Puts every kernel of both sides in a pair, and an old one in several if it
/// is now built several times. docs/regressions.md gives the rules.
std::vector<KernelPair> matchKernels(llvm::ArrayRef<Kernel> Old,
                                     llvm::ArrayRef<Kernel> New);

} // namespace occ

#endif
