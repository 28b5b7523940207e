// The cures that set a limit on one kernel.

#ifndef OCC_CURES_KERNELLIMITS_H
#define OCC_CURES_KERNELLIMITS_H

#include "Cures/Cures.h"

namespace occ {

/// Proposes the register budget of the next level of occupancy, if only
/// registers keep the kernel from that level.
std::optional<Proposal> proposeBudget(const Kernel &K);

/// Proposes a bound at the block size, which lifts the cap on AMD's registers.
std::optional<Proposal> proposeBound(const Kernel &K);

} // namespace occ

#endif
