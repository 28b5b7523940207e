// How the worker applies the parts of a Candidate that are not options of LLVM.

#ifndef OCC_WORKER_CANDIDATES_CANDIDATES_H
#define OCC_WORKER_CANDIDATES_CANDIDATES_H

#include "Worker/JobContext.h"
#include "Worker/nvidia/NvidiaBuild.h"
#include "llvm/IR/Module.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

/// Sends the facts about each chosen kernel that the job has a limit for. \p
/// Bitcode is the kernels' module as it went into code generation.
void generateUnderLimits(
    JobContext &P, llvm::StringRef Bitcode, llvm::TargetMachine &TM,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

/// Does for NVIDIA what generateUnderLimits does for AMD.
void assembleUnderLimits(
    JobContext &P, llvm::ArrayRef<llvm::StringRef> Ptx, NvidiaBuild &Build,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

/// Whether flang's flags for oversubscription would change \p Kernel.
bool canOversubscribe(const llvm::Function &Kernel);

/// Changes each kernel for which canOversubscribe() is true.
void oversubscribe(llvm::Module &M);

} // namespace occ

#endif
