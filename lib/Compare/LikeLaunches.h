// Lets two builds be compared at one launch, where only one of them knows it.

#ifndef OCC_COMPARE_LIKELAUNCHES_H
#define OCC_COMPARE_LIKELAUNCHES_H

#include "Kernel/Kernel.h"

namespace occ {

/// Gives a kernel that was read without its host's code the launches of its
/// partner in the other build. Returns how many kernels got launches.
size_t shareLaunches(llvm::MutableArrayRef<Kernel> Old,
                     llvm::MutableArrayRef<Kernel> New);

} // namespace occ

#endif
