// How OpenMP's runtime turns the host's request into a block and a grid.
// These rules are from the source of LLVM's and ROCm's runtimes.

#ifndef OCC_ANALYSIS_TEAMS_H
#define OCC_ANALYSIS_TEAMS_H

#include "Hardware/Products.h"
#include "Kernel/Kernel.h"

namespace occ {

/// Returns the kernel's maximum block size, less any thread that never runs.
Count largestTeam(const Kernel &K);

/// Returns the launches that \p Asked can become. There are several only if the
/// GPU's size matters and \p On, the GPU that the user has named, is null.
std::vector<LaunchSite> teamsFor(const Kernel &K, const LaunchSite &Asked,
                                 const Product *On);

} // namespace occ

#endif
