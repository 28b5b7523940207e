// The host job of a HIP or CUDA compile. It sees the launches, so it prints the
// remarks for the device jobs before it.

#ifndef OCC_PLUGIN_HOSTJOB_H
#define OCC_PLUGIN_HOSTJOB_H

#include "Launch/HostLaunches.h"

namespace occ {

/// Takes little time, since every compile asks it.
bool isHostJobOfOffloadCompile();

/// \p AsWritten are the launches that \p Optimized had before it was optimized.
void reportFromHostJob(const llvm::Module &Optimized,
                       std::vector<HostLaunch> AsWritten);

} // namespace occ

#endif
