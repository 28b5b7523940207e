// Runs ptxas under the limits that a candidate sets.

#ifndef OCC_WORKER_CANDIDATES_NVIDIALIMITS_H
#define OCC_WORKER_CANDIDATES_NVIDIALIMITS_H

#include "Worker/nvidia/NvidiaBuild.h"

namespace occ {

/// Sends the facts about each chosen kernel that the job has a limit for.
void assembleUnderLimits(
    JobContext &P, llvm::ArrayRef<llvm::StringRef> Ptx, NvidiaBuild &Build,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

} // namespace occ

#endif
