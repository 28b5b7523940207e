// The host job of an offload compile prints the remarks for the device jobs
// before it. For HIP and CUDA, the host job sees the launches and the finished
// code. For OpenMP it reports as it exits, so that a trial can run meanwhile.

#ifndef OCC_PLUGIN_HOSTJOB_H
#define OCC_PLUGIN_HOSTJOB_H

#include "Launch/HostLaunches.h"

namespace occ {

/// Reports for HIP and CUDA. \p AsWritten are the launches before optimization.
void reportFromHostJob(const llvm::Module &Optimized,
                       std::vector<HostLaunch> AsWritten);

/// Call this once. At exit, the process reports what the holders still have.
void reportAtEndOfHostJob();

} // namespace occ

#endif
