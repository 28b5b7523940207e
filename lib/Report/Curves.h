// How a kernel's occupancy would change with one of its values.

#ifndef OCC_REPORT_CURVES_H
#define OCC_REPORT_CURVES_H

#include "Model/Record.h"

namespace occ {

/// Values above the previous step's, and up to UpTo, give Waves per unit.
struct Step {
  uint64_t UpTo;
  unsigned Waves;
};

using Curve = std::vector<Step>;

/// Each takes a kernel on a known chip, and ends at the most that it can have.
Curve registerCurve(const Kernel &K);
/// Over static and dynamic shared memory together.
Curve sharedCurve(const Kernel &K);
/// For a kernel that requires its block size, as if that were only a maximum.
Curve blockSizeCurve(const Kernel &K);

} // namespace occ

#endif
