// The block and the grid that OpenMP's runtime makes of what the host asks for.
// These rules are from the source of LLVM's and ROCm's runtimes.

#ifndef OCC_ANALYSIS_TEAMS_H
#define OCC_ANALYSIS_TEAMS_H

#include "Hardware/Products.h"
#include "Kernel/Kernel.h"

namespace occ {

/// The kernel's maximum, as far as a launch can use it.
Count largestTeam(const Kernel &K);

/// The launches that \p Asked can become. There are several only where the size
/// of the GPU matters and \p On, the GPU that the user has named, is null.
std::vector<LaunchSite> teamsFor(const Kernel &K, const LaunchSite &Asked,
                                 const Product *On);

} // namespace occ

#endif
