// From a kernel's resources to its occupancy.

#ifndef OCC_ANALYSIS_EVALUATE_H
#define OCC_ANALYSIS_EVALUATE_H

#include "Record/Kernel.h"

namespace occ {

/// Sets the kernel's block size from what it declares, unless the user gave
/// one, and computes its occupancy.
void evaluate(Kernel &K);

} // namespace occ

#endif
