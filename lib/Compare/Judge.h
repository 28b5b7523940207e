// The verdict on one kernel of a comparison.

#ifndef OCC_COMPARE_JUDGE_H
#define OCC_COMPARE_JUDGE_H

#include "Compare/Diff.h"
#include "llvm/ADT/Twine.h"

namespace occ {

Change judge(KernelPair Pair, const DiffPolicy &Policy);

/// "WHAT FROM -> TO".
inline std::string arrow(const llvm::Twine &What, const llvm::Twine &From,
                         const llvm::Twine &To) {
  return (What + " " + From + " -> " + To).str();
}

} // namespace occ

#endif
