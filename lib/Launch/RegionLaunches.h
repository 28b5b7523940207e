// The launches of OpenMP's target regions, in the host's IR.

#ifndef OCC_LAUNCH_REGIONLAUNCHES_H
#define OCC_LAUNCH_REGIONLAUNCHES_H

#include "Launch/HostLaunches.h"

namespace occ {

/// A driver compiles the host's side of OpenMP first, and names the \p Bitcode
/// to the device job. The result is empty if that cannot be read.
std::vector<HostLaunch> findRegionLaunches(llvm::StringRef Bitcode);

} // namespace occ

#endif
