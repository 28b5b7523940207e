// The functions that do the worker's jobs, which JobKind in Trial/Job.h lists.

#ifndef OCC_WORKER_JOBS_H
#define OCC_WORKER_JOBS_H

#include "Worker/JobContext.h"

namespace occ {

llvm::Error runSurvey(JobContext &P);
llvm::Error runCompile(JobContext &P);
llvm::Error runAssembly(JobContext &P);
llvm::Error runPtx(JobContext &P);
llvm::Error runCubins(JobContext &P);
void findLDSUse(JobContext &P, llvm::StringRef Image);
void findHostLaunches(JobContext &P);

/// Explains the job's kernels from \p Image, a code object or a cubin.
void explainBinary(JobContext &P, llvm::StringRef Image);

} // namespace occ

#endif
