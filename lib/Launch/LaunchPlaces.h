// Joins the launches that the host's IR shows with their lines and kernels.

#ifndef OCC_LAUNCH_LAUNCHPLACES_H
#define OCC_LAUNCH_LAUNCHPLACES_H

#include "Launch/HostLaunches.h"
#include "Source/SourceLocator.h"

namespace occ {

/// Gives each launch in \p Optimized the line of the launch in \p AsWritten
/// that it came from. Both are needed: optimized IR shows more sizes, but only
/// the front end's IR is in source order.
std::vector<HostLaunch> placeLaunches(llvm::ArrayRef<HostLaunch> Optimized,
                                      std::vector<HostLaunch> AsWritten,
                                      const SourceSearch &Sources);

/// The facts that \p Launches add about the kernels of \p Device.
FactList factsOfLaunches(llvm::ArrayRef<HostLaunch> Launches,
                         llvm::ArrayRef<KernelFacts> Device);

} // namespace occ

#endif
