// How far a kernel's numbers can be trusted.

#ifndef OCC_ANALYSIS_BASIS_H
#define OCC_ANALYSIS_BASIS_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// The only place that decides a basis. \p CountedBy is the source of the
/// register count; it is absent if no source has seen the code.
Basis basisOf(std::optional<Evidence> CountedBy, bool LacksCallees,
              llvm::ArrayRef<Doubt> Doubts);

} // namespace occ

#endif
