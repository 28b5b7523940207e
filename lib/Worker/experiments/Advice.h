// Compiles a kernel again under another limit, to learn what that would cost.

#ifndef OCC_WORKER_EXPERIMENTS_ADVICE_H
#define OCC_WORKER_EXPERIMENTS_ADVICE_H

#include "Worker/nvidia/NvidiaBuild.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

bool wantsAdvice(const Settings &S);

/// These add tried advice to the explanations of the job's kernels. \p Bitcode
/// is their module as it went into code generation.
void tryAmdAdvice(JobContext &P, llvm::StringRef Bitcode,
                  llvm::TargetMachine &TM);
void tryNvidiaAdvice(JobContext &P, llvm::ArrayRef<llvm::StringRef> Ptx,
                     NvidiaBuild &Build);

} // namespace occ

#endif
