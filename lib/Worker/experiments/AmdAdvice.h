// Compiles an AMD kernel again under another limit, to learn what that would
// cost.

#ifndef OCC_WORKER_EXPERIMENTS_AMDADVICE_H
#define OCC_WORKER_EXPERIMENTS_AMDADVICE_H

#include "Worker/JobContext.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

/// Sends tried advice for the job's kernels. \p Bitcode is their module as it
/// went into code generation. With \p IsChosen, it is only for those of that
/// module's kernels.
void tryAmdAdvice(
    JobContext &P, llvm::StringRef Bitcode, llvm::TargetMachine &TM,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen = nullptr);

} // namespace occ

#endif
