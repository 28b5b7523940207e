// Decides which launch a kernel's occupancy is computed for.

#ifndef OCC_ANALYSIS_LAUNCHES_H
#define OCC_ANALYSIS_LAUNCHES_H

#include "Hardware/Products.h"
#include "Kernel/Kernel.h"

namespace occ {

/// Turns the launches that the host asks for into those that will happen on the
/// GPU \p On, which may be null. Call this once, after the kernel's origin and
/// its use of dynamic shared memory are known.
void settleLaunches(Kernel &K, const Product *On);

/// Gives each kernel the launches that other files make of it.
void addOtherLaunches(llvm::MutableArrayRef<Kernel> Kernels,
                      llvm::ArrayRef<ForeignLaunch> Launches);

/// Adds the launches of \p Other, a copy of the same kernel, to \p K, unless a
/// user's block size or a profile overrules them. If any launch is new, \p K
/// has no occupancy until it is evaluated again.
void takeLaunches(Kernel &K, const Kernel &Other);

/// Sets the sizes that the user gave, where present, in every launch of \p K.
void overrideLaunches(Kernel &K, Count BlockSize, Count DynamicSharedBytes);

/// Sets Kernel::Launch to the launch with the most time, or else the most
/// calls, in a profile. Without a profile, the launch with fewest waves wins.
void chooseLaunch(Kernel &K);

} // namespace occ

#endif
