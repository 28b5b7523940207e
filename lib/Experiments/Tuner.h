// Searches for the few flags that do most for a whole program.

#ifndef OCC_EXPERIMENTS_TUNER_H
#define OCC_EXPERIMENTS_TUNER_H

#include "Compare/Tuning.h"
#include "Support/ProgressLine.h"
#include "Trial/Variation.h"
#include <functional>

namespace occ {

struct TuneOptions {
  /// No further experiment is started after this long.
  std::chrono::seconds Time{600};
  bool AllowSpills = false, AllowsOversubscription = false;
  /// The kernels to tune for. The others still must not lose.
  std::function<bool(const Kernel &)> Counts = [](const Kernel &) {
    return true;
  };
};

/// \p Measure gives the program's kernels under a change. It is called from
/// several threads at once. The result has no kernels if it gives none.
Tuning tune(llvm::function_ref<std::vector<Kernel>(const Variation &)> Measure,
            const TuneOptions &Options, const ProgressLine &Progress);

} // namespace occ

#endif
