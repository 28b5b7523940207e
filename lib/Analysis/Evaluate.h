// All that follows from a kernel's resources and its launches.

#ifndef OCC_ANALYSIS_EVALUATE_H
#define OCC_ANALYSIS_EVALUATE_H

#include "Kernel/Kernel.h"

namespace occ {

/// Sets the block size, the occupancy with its range, and the causes. If an
/// alternative is worse at this launch, it changes places with the kernel's own
/// resources.
void evaluate(Kernel &K);

/// What sets apart the alternatives that give the evaluated \p K a range. Each
/// influence is listed once.
std::vector<Influence> influencesOnRange(const Kernel &K);

} // namespace occ

#endif
