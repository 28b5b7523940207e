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
  /// For each block, the ones before it: for a wave, and for a thread.
  std::vector<llvm::SmallVector<unsigned, 2>> Before[2];

  llvm::ArrayRef<unsigned> touches(unsigned Slot, unsigned Begin,
                                   unsigned End) const;

public:
  explicit Tracer(const Routine &R);

  struct Found {
    unsigned Step, Slot;
    /// Of a definition: the variable that debug info gives its value.
    unsigned Name = 0;
  };
  using FoundList = llvm::SmallVector<Found, 4>;

  /// What makes the value that is in \p Slot before this step, nearest first.
  /// There is nothing for an argument.
  FoundList definitions(unsigned Step, unsigned Slot) const;

  /// What uses the value that is in \p Slot before this step, nearest first.
  FoundList uses(unsigned Step, unsigned Slot) const {
    return usesFrom(R.blockOf(Step), Step, Slot);
  }
  /// The same for the value that this step puts there.
  FoundList usesOfResult(unsigned Step, unsigned Slot) const {
    return usesFrom(R.blockOf(Step), Step + 1, Slot);
  }

private:
  FoundList usesFrom(unsigned Block, unsigned Step, unsigned Slot) const;
};

} // namespace occ

#endif
