// Finds why an evaluated kernel does worse than it could.

#ifndef OCC_ANALYSIS_CAUSES_H
#define OCC_ANALYSIS_CAUSES_H

#include "Hardware/Products.h"
#include "Record/Kernel.h"

namespace occ {

/// Sets the causes, and takes back the advice that they or the kernel's spills
/// rule out.
/// \p On is the GPU that it runs on, where that is known.
void findCauses(Kernel &K, const Product *On = nullptr);

/// Whether an AMD kernel that declares no bound has scratch, at the cap on
/// registers that lets 1024 threads fit.
bool hasScratchAtTheCap(const Kernel &K);

} // namespace occ

#endif
