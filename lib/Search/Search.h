// The one search for cures. It asks each cure for its candidates, has them
// built, and asks the judge about the outcome.

#ifndef OCC_SEARCH_SEARCH_H
#define OCC_SEARCH_SEARCH_H

#include "Compare/Judge.h"
#include "Cures/Cures.h"
#include "Search/Builder.h"
#include <chrono>
#include <list>

namespace occ {

struct SearchOptions {
  /// `tune` searches for the whole program. It takes only cures that flags can
  /// ask for, and tries each on top of those that it has kept. Explain searches
  /// for each kernel, and tries every cure alone.
  bool ForProgram = false;
  /// Whether to try the cures that can change a program's results.
  bool AllowsPromises = false;
  /// Whether a kernel may pay for waves with more spills to memory.
  bool AllowsSpills = false;
  /// No further build is started after this long.
  std::optional<std::chrono::seconds> Time;
  /// Selects the kernels to find cures for. The others must not get worse.
  std::function<bool(const Kernel &)> IsWanted = [](const Kernel &) {
    return true;
  };
  /// Runs independent builds. If it is not set, they run one after the other.
  std::function<void(size_t, llvm::function_ref<void(size_t)>)> ForEach;
};

/// A kernel, given by its index, and what a cure has proposed for it.
struct Patient {
  size_t Index;
  Proposal Proposed;
};

/// One build of one cure's candidates.
struct Attempt {
  const occ::Cure *Cure;
  std::vector<Patient> Patients;
  /// The patients' candidates merged into one, and the largest of their limits.
  Candidate Change = {};
  unsigned Limit = 0;
  /// All kernels without the change, with it, and the verdict on each.
  const std::vector<Kernel> *Before = nullptr;
  std::vector<Kernel> After = {};
  std::vector<Verdict> Verdicts = {};
  /// The indices of the kernels that lose a wave or spill more.
  std::vector<size_t> Losers = {};
};

struct SearchResult {
  /// An attempt points to an earlier one's kernels, so attempts must not move.
  std::list<Attempt> Attempts;
  /// These are set only with ForProgram. Kept attempts help and harm no kernel,
  /// each on top of the earlier ones. Rejected ones help but harm a kernel.
  /// WorthTiming ones, best first, harm no numbers but trade speed for
  /// registers.
  std::vector<const Attempt *> Kept, Rejected, WorthTiming;
  unsigned Builds = 0;
  bool RanOutOfTime = false;
};

/// The result points into \p Build.
SearchResult search(const Builder &Build, const SearchOptions &Options);

/// Once any kernel has a time, a mean occupancy is weighted by the times.
inline bool hasTime(const Kernel &K) {
  return K.Profile && K.Profile->TimeNs > 0;
}

/// Returns the mean, in percent, over the kernels that Options.IsWanted
/// selects.
double meanOccupancy(llvm::ArrayRef<Kernel> Kernels,
                     const SearchOptions &Options);

} // namespace occ

#endif
