// With OCC_REMARKS_VERBOSE, these functions show each step of a trial as a
// command that repeats it, and save the input of each step that the worker runs
// in its own process. Without that setting, they do nothing.

#ifndef OCC_WORKER_TRANSCRIPT_H
#define OCC_WORKER_TRANSCRIPT_H

#include "Worker/JobContext.h"
#include "Worker/link/DeviceLink.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace occ {

void showCommand(JobContext &P, llvm::ArrayRef<std::string> Command);

/// \p Stubbed are the functions that get an empty body after the link. \p What
/// says how the inputs are linked.
void showLink(JobContext &P, const LinkInputs &Inputs,
              const llvm::TargetMachine &TM,
              llvm::ArrayRef<std::string> Stubbed,
              llvm::StringRef What = "as given", unsigned Partitions = 1);

// Call these two functions before the step changes \p M.
void showOptimization(JobContext &P, const llvm::Module &M,
                      const llvm::TargetMachine &TM);
void showCodeGeneration(JobContext &P, const llvm::Module &M,
                        const llvm::TargetMachine &TM);

} // namespace occ

#endif
