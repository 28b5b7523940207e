// Follows a value through copies and spills: back to the instructions that make
// it, and on to those that use it.

#ifndef OCC_EXPLAIN_TRACER_H
#define OCC_EXPLAIN_TRACER_H

#include "Explain/Routine.h"

namespace occ {

class Tracer {
  const Routine &R;
  /// For each slot, the steps that read or write it, in order.
  std::vector<std::vector<unsigned>> Touches;
  /// Each block's predecessors: [0] for a wave, and [1] for a thread.
  std::vector<llvm::SmallVector<unsigned, 2>> Before[2];

  llvm::ArrayRef<unsigned> touches(unsigned Slot, unsigned Begin,
                                   unsigned End) const;

public:
  explicit Tracer(const Routine &R);

  struct Found {
    unsigned Step, Slot;
    /// For a definition: the value's variable, as an index in Routine::Names.
    unsigned Name = 0;
  };
  using FoundList = llvm::SmallVector<Found, 4>;

  /// The steps that make the value that \p Slot holds before \p Step, nearest
  /// first. The list is empty for a function's argument.
  FoundList definitions(unsigned Step, unsigned Slot) const;

  /// The uses of the value that \p Slot holds before \p Step, nearest first.
  FoundList uses(unsigned Step, unsigned Slot) const {
    return usesFrom(R.blockOf(Step), Step, Slot);
  }
  /// The uses of the value that \p Step writes to \p Slot, nearest first.
  FoundList usesOfResult(unsigned Step, unsigned Slot) const {
    return usesFrom(R.blockOf(Step), Step + 1, Slot);
  }

private:
  FoundList usesFrom(unsigned Block, unsigned Step, unsigned Slot) const;
};

} // namespace occ

#endif
