// How a kernel's occupancy would change with one of its values.

#ifndef OCC_HARDWARE_CURVES_H
#define OCC_HARDWARE_CURVES_H

#include "Hardware/Occupancy.h"

namespace occ {

/// Values above the previous point's, and up to UpTo, give Waves per unit.
struct CurvePoint {
  uint64_t UpTo;
  unsigned Waves;
};

using Curve = std::vector<CurvePoint>;

/// All three curves need a known chip, and end at the most a kernel can use.
Curve registerCurve(const Gpu &Target, const Resources &Used,
                    const Launch &How);
/// The curve's values are the sum of static and dynamic shared memory.
Curve sharedCurve(const Gpu &Target, const Resources &Used, const Launch &How);
/// If the kernel requires one block size, the curve takes that as a maximum.
Curve blockSizeCurve(const Gpu &Target, const Resources &Used,
                     const Launch &How);

} // namespace occ

#endif
