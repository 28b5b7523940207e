// The jobs whose inputs are PTX or cubins.

#ifndef OCC_WORKER_NVIDIA_NVIDIAJOBS_H
#define OCC_WORKER_NVIDIA_NVIDIAJOBS_H

#include "Worker/JobContext.h"

namespace occ {

llvm::Error runPtx(JobContext &P);
llvm::Error runCubins(JobContext &P);

} // namespace occ

#endif
