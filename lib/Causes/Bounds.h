// A kernel's bound is the largest block that it allows. These functions tell
// how that bound caps the kernel's registers.

#ifndef OCC_CAUSES_BOUNDS_H
#define OCC_CAUSES_BOUNDS_H

#include "Kernel/Kernel.h"

namespace occ {

/// The step in which gfx90a allocates VGPRs, used as a margin for every chip.
inline constexpr unsigned VGPRGranule = 8;

/// Whether the largest block that \p K allows would fit with the registers in
/// \p Used.
bool fitsLargestBlock(const Kernel &K, Resources Used);

/// An AMD kernel that declares no bound must fit blocks of 1024 threads, which
/// caps its VGPRs. Returns whether \p K is at that cap and has scratch,
/// although its blocks are smaller.
bool hasScratchAtTheCap(const Kernel &K);

/// Whether hasScratchAtTheCap() holds, and some of the scratch is for spills.
bool spillsAtTheCap(const Kernel &K);

/// The clause or the attribute that declares a bound in the kernel's language.
std::string boundKeyword(const Origin &From);

} // namespace occ

#endif
