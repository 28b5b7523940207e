// The jobs that read the instructions of finished code.

#ifndef OCC_WORKER_BINARIES_BINARYJOBS_H
#define OCC_WORKER_BINARIES_BINARYJOBS_H

#include "Worker/JobContext.h"

namespace occ {

/// Explains the job's kernels from the code object or the cubin \p Image.
void explainBinary(JobContext &P, llvm::StringRef Image);

/// States for each suspect of findLDSSuspects() whether it does use LDS.
void findLDSUse(JobContext &P, llvm::StringRef Image);

/// Sends the launches in the host code of each input.
void findHostLaunches(JobContext &P);

} // namespace occ

#endif
