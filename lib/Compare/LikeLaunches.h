// Lets two builds be compared at one launch, where only one of them knows it.

#ifndef OCC_COMPARE_LIKELAUNCHES_H
#define OCC_COMPARE_LIKELAUNCHES_H

#include "Kernel/Kernel.h"

namespace occ {

/// A kernel that has been read without its host's code, as from a binary, gets
/// the launches of its partner on the other side. Returns how many did.
size_t shareLaunches(llvm::MutableArrayRef<Kernel> Old,
                     llvm::MutableArrayRef<Kernel> New);

} // namespace occ

#endif
