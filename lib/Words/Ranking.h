// Which kernels a report puts first.

#ifndef OCC_WORDS_RANKING_H
#define OCC_WORDS_RANKING_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// Lower is worse: no launch, then unknown, then by occupancy.
double occupancyRank(const Kernel &K);

/// By the time or the calls in a profile; then by rank, spills, scratch and own
/// registers; and otherwise in the order given.
std::vector<const Kernel *> worstFirst(llvm::ArrayRef<Kernel> Kernels);

} // namespace occ

#endif
