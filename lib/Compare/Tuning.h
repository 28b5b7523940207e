// What `tune` has found for a whole program.

#ifndef OCC_COMPARE_TUNING_H
#define OCC_COMPARE_TUNING_H

#include "Record/Kernel.h"

namespace occ {

/// Once any kernel has a time, a mean occupancy is weighted by the times.
inline bool hasTime(const Kernel &K) {
  return K.Profile && K.Profile->TimeNs > 0;
}

struct Tuning {
  /// A kernel's occupancy in percent, without and with a step.
  struct Gain {
    std::string Name;
    double Before, After;
  };

  /// One flag, or the flags for one purpose.
  struct Step {
    /// Flags.Compile is for these inputs alone, unless that is empty.
    std::vector<std::string> Files;
    occ::Flags Flags;
    /// Whether the flags are a promise about the launch.
    bool IsPromise = false;
    /// The mean occupancy in percent, with this step and the advised ones
    /// before it.
    double Mean = 0;
    /// For a step that is not advised: the kernels that it would harm.
    std::vector<std::string> Losers = {};
    std::vector<Gain> Gains = {};
  };
  std::vector<Step> Advised, Rejected;
  /// Steps that trade speed for registers. Each is on top of the advised ones.
  std::vector<Step> WorthTiming;
  /// The same kernels in the same order.
  std::vector<Kernel> Before, After;
  /// The occupancy in percent, over the kernels that count.
  double MeanBefore = 0, MeanAfter = 0;
  unsigned Trials = 0;
  bool RanOutOfTime = false;
};

} // namespace occ

#endif
