// Tells AGPRs that matrix instructions use from those that hold spills.

#ifndef OCC_OBJECT_AMDMATRIX_H
#define OCC_OBJECT_AMDMATRIX_H

#include "Kernel/KernelFacts.h"
#include "Object/ElfView.h"

namespace occ {

/// Sets Resources::AGPRSpills for the kernels that have AGPRs and reach no
/// matrix instruction. \p View must have read its sections and symbols.
void findAGPRSpills(const ElfView &View,
                    llvm::MutableArrayRef<KernelFacts> Kernels);

} // namespace occ

#endif
