// From resources to occupancy, its limiters and the way to the next level.

#ifndef OCC_MODEL_OCCUPANCY_H
#define OCC_MODEL_OCCUPANCY_H

#include "Model/Record.h"

namespace occ {

/// Absent for an unknown chip, or without a register count.
std::optional<Occupancy>
computeOccupancy(const Gpu &Target, const Resources &Used, const Launch &How);

/// Waves per unit. \p Target must be a known chip, here and below.
unsigned residentWaves(const Gpu &Target, const Resources &Used,
                       const Launch &How);

/// The largest block size among those that keep most threads resident.
BestBlock bestBlock(const Gpu &Target, const Resources &Used,
                    const Launch &How);

/// Changes \p Used and \p How to the values that \p Next asks for.
void applyCut(const Gpu &Target, const NextLevel &Next, Resources &Used,
              Launch &How);

/// Sets the kernel's block size from what it declares, unless the user gave
/// one, and computes its occupancy.
void evaluate(Kernel &K);

} // namespace occ

#endif
