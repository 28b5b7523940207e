// The launches of OpenMP's target regions, in the host's IR.

#ifndef OCC_LAUNCH_REGIONLAUNCHES_H
#define OCC_LAUNCH_REGIONLAUNCHES_H

#include "Launch/HostLaunches.h"

namespace occ {

/// \p Bitcode is the host's IR, which the driver compiles first and passes to
/// the device job. The result is empty if the bitcode cannot be read.
std::vector<HostLaunch> findRegionLaunches(llvm::StringRef Bitcode);

} // namespace occ

#endif
