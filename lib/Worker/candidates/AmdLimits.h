// Generates an AMD kernel's code again, under a limit that a candidate sets.

#ifndef OCC_WORKER_CANDIDATES_AMDLIMITS_H
#define OCC_WORKER_CANDIDATES_AMDLIMITS_H

#include "Worker/JobContext.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

/// Sends the facts about each chosen kernel that the job has a limit for. \p
/// Bitcode is the kernels' module as it went into code generation.
void generateUnderLimits(
    JobContext &P, llvm::StringRef Bitcode, llvm::TargetMachine &TM,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

} // namespace occ

#endif
