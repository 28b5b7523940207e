// The host job of an offload compile prints the remarks for the device jobs
// before it. For HIP and CUDA it sees the launches, and the finished code. For
// OpenMP it waits until it ends, so that a trial can run beside it.

#ifndef OCC_PLUGIN_HOSTJOB_H
#define OCC_PLUGIN_HOSTJOB_H

#include "Launch/HostLaunches.h"

namespace occ {

/// Takes little time, since every compile asks it.
bool isHostJobOfOffloadCompile();

/// \p AsWritten are the launches that \p Optimized had before it was optimized.
void reportFromHostJob(const llvm::Module &Optimized,
                       std::vector<HostLaunch> AsWritten);

/// Call this once. What is still held when this process ends is reported then.
void reportAtEndOfHostJob();

} // namespace occ

#endif
