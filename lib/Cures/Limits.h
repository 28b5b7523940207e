// The cures that set a limit on one kernel.

#ifndef OCC_CURES_LIMITS_H
#define OCC_CURES_LIMITS_H

#include "Cures/Cures.h"

namespace occ {

/// The register budget of the next level, where registers alone stand in its
/// way.
std::optional<Proposal> proposeBudget(const Kernel &K);

/// A bound at the kernel's block size, which lifts the cap on AMD's registers.
std::optional<Proposal> proposeBound(const Kernel &K);

} // namespace occ

#endif
