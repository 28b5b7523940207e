// How many blocks each resource, taken alone, lets onto one unit.

#ifndef OCC_HARDWARE_LIMITS_H
#define OCC_HARDWARE_LIMITS_H

#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include <array>

namespace occ {

struct Limits {
  /// The blocks that each Limiter allows; absent where it sets no limit.
  std::array<std::optional<unsigned>, std::size(LimiterKeys)> Blocks;
  /// AMD: the blocks that the compiler's padded register counts allow.
  std::optional<unsigned> Padded;

  std::optional<unsigned> &operator[](Limiter L) { return Blocks[unsigned(L)]; }
  std::optional<unsigned> operator[](Limiter L) const {
    return Blocks[unsigned(L)];
  }
  /// The number of blocks that fit, which is the smallest of the limits.
  unsigned resident() const;
};

/// \p Target must be a known chip. An absent resource counts as unused.
Limits limitsOf(const Gpu &Target, const Resources &Used, const Launch &How);

/// When LLVM aims for 9 waves/SIMD, it pads the SGPRs to a count that allows
/// only 8. Returns that count if a kernel with this static LDS is padded so.
Count harmfulPadding(const Gpu &Target, uint64_t LDS, const Launch &How);

/// The most bytes of static plus dynamic shared memory that a block may have.
uint64_t sharedPerBlock(const Gpu &Target);

} // namespace occ

#endif
