// A kernel's occupancy at its launch, and the range of its alternatives.

#ifndef OCC_ANALYSIS_EVALUATE_H
#define OCC_ANALYSIS_EVALUATE_H

#include "Record/Kernel.h"

namespace occ {

/// Sets the block size and the occupancy. If an alternative is worse at this
/// launch, it changes places with the kernel's own resources.
void evaluate(Kernel &K);

} // namespace occ

#endif
