// A device link is given no host code, but its driver names the objects.

#ifndef OCC_PLUGIN_LINKINPUTS_H
#define OCC_PLUGIN_LINKINPUTS_H

#include "Kernel/KernelFacts.h"
#include "Launch/HostLaunches.h"

namespace occ {

struct HostSideOfLink {
  std::vector<HostLaunch> Launches;
  /// The objects on the user's command line that have device code or launches.
  std::vector<FileDigest> Objects;
};

/// The objects are read once, however many modules the link has.
const HostSideOfLink &hostSideOfLink();

} // namespace occ

#endif
