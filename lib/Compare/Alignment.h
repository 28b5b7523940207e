// Pairs the items of a short sequence, in order, with those of a longer one.

#ifndef OCC_COMPARE_ALIGNMENT_H
#define OCC_COMPARE_ALIGNMENT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstddef>
#include <vector>

namespace occ {

using ItemDistance = llvm::function_ref<double(size_t InShort, size_t InLong)>;

/// Returns, for each of the \p Short items, the index of its partner among the
/// \p Long items. Of equally good partners, the last one is taken.
///
/// The sum of the distances is the least possible if it is 0, or if
/// Short * (Long - Short + 1) is at most about a million. Beyond that, the
/// sequences are cut where they look most alike, to keep the time near linear.
std::vector<size_t> alignInOrder(size_t Short, size_t Long,
                                 ItemDistance Distance);

} // namespace occ

#endif
