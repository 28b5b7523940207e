// Limits that every kernel must keep, and what a check finds.

#ifndef OCC_GATE_BUDGET_H
#define OCC_GATE_BUDGET_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// What a budget or a comparison has to say about one kernel.
struct Finding {
  const Kernel *About;
  /// The check, as SARIF names it: "min-occupancy", "regression/spills".
  std::string Rule;
  std::string Message;
  /// If false, the kernel passes, and this warns that the pass is not certain.
  bool Fails = true;

  /// "euler::flux on gfx90a: MESSAGE".
  std::string text() const;
};

bool anyFails(llvm::ArrayRef<Finding> Findings);

struct Budget {
  std::optional<double> MinOccupancy;
  Count MaxSpills, MaxScratch, MaxRegisters;
  /// Makes a value that is not known a warning, instead of a failure.
  bool AllowUnknown = false;

  bool empty() const {
    return !MinOccupancy && !MaxSpills && !MaxScratch && !MaxRegisters;
  }
  std::vector<Finding> check(llvm::ArrayRef<Kernel> Kernels) const;
};

} // namespace occ

#endif
