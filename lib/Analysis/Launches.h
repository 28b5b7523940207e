// Decides which launch a kernel's occupancy is computed for.

#ifndef OCC_ANALYSIS_LAUNCHES_H
#define OCC_ANALYSIS_LAUNCHES_H

#include "Hardware/Products.h"
#include "Kernel/Kernel.h"

namespace occ {

/// Turns the launches that the host asks for into the launches that will really
/// happen. Call this once, after the kernel's origin and its use of dynamic
/// shared memory are known.
void settleLaunches(Kernel &K, const Product *On);

/// Gives each kernel the launches that other files make of it.
void addOtherLaunches(llvm::MutableArrayRef<Kernel> Kernels,
                      llvm::ArrayRef<ForeignLaunch> Launches);

/// Adds the launches of \p Other, a copy of the same kernel, to \p K. If any of
/// them is new, \p K has no occupancy until it is evaluated again.
void takeLaunches(Kernel &K, const Kernel &Other);

/// The user's values replace those of every launch.
void overrideLaunches(Kernel &K, Count BlockSize, Count DynamicSharedBytes);

/// Sets Kernel::Launch to the launch that took most time in a profile, or else
/// to the worst.
void chooseLaunch(Kernel &K);

} // namespace occ

#endif
