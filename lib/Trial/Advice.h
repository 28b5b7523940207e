// Compiles a kernel again under another limit, to learn what that would cost.

#ifndef OCC_TRIAL_ADVICE_H
#define OCC_TRIAL_ADVICE_H

#include "Trial/NvidiaBuild.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

bool wantsAdvice(const Settings &S);

/// These add tried advice to the explanations of the job's kernels. \p Bitcode
/// is their module as it went into code generation.
void tryAmdAdvice(Progress &P, llvm::StringRef Bitcode,
                  llvm::TargetMachine &TM);
void tryNvidiaAdvice(Progress &P, llvm::ArrayRef<llvm::StringRef> Ptx,
                     NvidiaBuild &Build);

} // namespace occ

#endif
