// Finds why an evaluated kernel does worse than it could.

#ifndef OCC_ANALYSIS_CAUSES_H
#define OCC_ANALYSIS_CAUSES_H

#include "Record/Kernel.h"

namespace occ {

/// Sets the causes, and takes back the advice that they or the kernel's spills
/// rule out.
void findCauses(Kernel &K);

/// Whether an AMD kernel that declares no bound has scratch, at the cap on
/// registers that lets 1024 threads fit.
bool hasScratchAtTheCap(const Kernel &K);

} // namespace occ

#endif
