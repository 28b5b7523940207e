// Where most registers are live in a function, whose they are, and where it
// spills.

#ifndef OCC_EXPLAIN_PRESSURE_H
#define OCC_EXPLAIN_PRESSURE_H

#include "Explain/Routine.h"

namespace occ {

struct RegisterUse : RegisterAccount {
  /// The number of the highest register in use, plus one. The function needs
  /// that many. It is 0 for virtual registers.
  unsigned Extent = 0;
  /// Of those, the ones that hold spilled SGPRs, and the ones never touched.
  unsigned ForSGPRSpills = 0, Untouched = 0;
};

struct FunctionPressure {
  RegisterUse Vector, Scalar;
  std::vector<SpillSite> Spills;
};

/// \p R has been finished.
FunctionPressure measurePressure(const Routine &R);

/// The highest entry for each line of \p Lines, in source order.
std::vector<LinePressure> highestOfEachLine(std::vector<LinePressure> Lines);

} // namespace occ

#endif
