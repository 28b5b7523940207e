// Runs ptxas again under another limit, to learn what that would cost.

#ifndef OCC_WORKER_EXPERIMENTS_NVIDIAADVICE_H
#define OCC_WORKER_EXPERIMENTS_NVIDIAADVICE_H

#include "Worker/nvidia/NvidiaBuild.h"

namespace occ {

/// Sends tried advice for the job's kernels, which \p Build has made from \p
/// Ptx.
void tryNvidiaAdvice(JobContext &P, llvm::ArrayRef<llvm::StringRef> Ptx,
                     NvidiaBuild &Build);

} // namespace occ

#endif
