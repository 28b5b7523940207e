// Computes what follows from a kernel's resources and its launches.

#ifndef OCC_ANALYSIS_EVALUATE_H
#define OCC_ANALYSIS_EVALUATE_H

#include "Kernel/Kernel.h"

namespace occ {

/// Sets the block size, the occupancy with its range, and the causes. If an
/// alternative has a lower occupancy at this launch, its resources are swapped
/// with the kernel's own.
void evaluate(Kernel &K);

/// Returns the influences that give \p K a range of occupancy, each listed
/// once. \p K must have been evaluated.
std::vector<Influence> influencesOnRange(const Kernel &K);

} // namespace occ

#endif
