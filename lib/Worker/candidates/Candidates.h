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

/// Compiles each chosen AMD kernel under the job's limit for it, and sends the
/// facts. \p Bitcode is the kernels' module as it went into code generation.
void generateUnderLimits(
    JobContext &P, llvm::StringRef Bitcode, llvm::TargetMachine &TM,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

/// Runs ptxas on each chosen kernel under its limit, and sends the facts.
void assembleUnderLimits(
    JobContext &P, llvm::ArrayRef<llvm::StringRef> Ptx, NvidiaBuild &Build,
    llvm::function_ref<bool(llvm::StringRef Symbol)> IsChosen);

/// Whether flang's flags for oversubscription would change \p Kernel.
bool canOversubscribe(const llvm::Function &Kernel);

/// Changes the kernels of \p M as flang's flags for oversubscription would.
void oversubscribe(llvm::Module &M);

} // namespace occ

#endif
