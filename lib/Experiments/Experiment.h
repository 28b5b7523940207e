// The changes to a build's flags that can help an AMD kernel. Each is tried in
// a worker of its own, because an -mllvm option changes a process for good.

#ifndef OCC_EXPERIMENTS_EXPERIMENT_H
#define OCC_EXPERIMENTS_EXPERIMENT_H

#include "Record/Kernel.h"
#include "Trial/Variation.h"

namespace occ {

struct Experiment {
  /// Its name in records.
  llvm::StringLiteral Kind;
  /// The -mllvm option that it gives; empty for oversubscription.
  llvm::StringLiteral Option;
  occ::Risk Risk;
  /// The cause that it answers. Without one, it is tried where registers are
  /// short, and is worth a word only if it gains a wave.
  std::optional<CauseKind> Answers = {};

  /// The plainest first. The first is inlining.
  static llvm::ArrayRef<Experiment> all();
  static const Experiment &inlining() { return all().front(); }

  bool appliesTo(const Kernel &K) const;
  /// Adds itself to \p C, so that it reaches \p Kernels.
  void addTo(Variation &C, llvm::ArrayRef<const Kernel *> Kernels) const;
};

/// The words that ask \p K's driver for \p C.
Flags flagsFor(const Variation &C, const Kernel &K);

/// Whether \p After has no numbers, or fewer waves than \p Before in any of the
/// programs that were linked.
bool losesWaves(const Kernel &Before, const Kernel &After);
/// Whether it has more spills to memory.
bool spillsMore(const Kernel &Before, const Kernel &After);
/// Whether it loses no wave, and has more waves or less scratch.
bool gains(const Kernel &Before, const Kernel &After);

} // namespace occ

#endif
