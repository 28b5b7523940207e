// The worker's own use of LLVM's optimizer and code generator.

#ifndef OCC_WORKER_COMPILE_BACKEND_H
#define OCC_WORKER_COMPILE_BACKEND_H

#include "Explain/IRNotes.h"
#include "Worker/JobContext.h"
#include "llvm/Support/Error.h"

namespace llvm {
class MachineFunction;
class TargetMachine;
class Triple;
} // namespace llvm

namespace occ {

class InlineCosts;

void initializeBackends();

/// Leaves in \p Options the -mllvm options that are known to shape GPU code,
/// each joined with its value. Returns the others that might change the code.
std::vector<std::string> takeUnknownOptions(std::vector<std::string> &Options);

/// Sets -mllvm options for this process. Returns those that this LLVM refuses.
std::vector<std::string> setLLVMOptions(JobContext &P,
                                        llvm::ArrayRef<std::string> Options);

/// Applies those of the compiler's -mllvm options that are known to shape GPU
/// code. Returns the others that might change the code.
std::vector<std::string> applyLLVMOptions(JobContext &P,
                                          llvm::ArrayRef<std::string> Options);

/// \p Arch may be a target ID, such as "gfx90a:xnack+".
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(const llvm::Triple &Triple, llvm::StringRef Arch,
              llvm::StringRef Features, unsigned OptLevel);

/// Runs the pipeline of a full link-time optimization, as lld does.
void optimizeAtLink(JobContext &P, llvm::Module &M, llvm::TargetMachine &TM,
                    IRNotes *Notes = nullptr, InlineCosts *Costs = nullptr);

/// Returns a code object for AMD, or PTX for NVIDIA. \p Observe sees each
/// function after register allocation.
llvm::Expected<std::string> generateCode(
    JobContext &P, llvm::Module &M, llvm::TargetMachine &TM,
    llvm::function_ref<void(const llvm::MachineFunction &)> Observe = nullptr);

} // namespace occ

#endif
