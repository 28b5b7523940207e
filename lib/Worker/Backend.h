// The worker's own use of LLVM's optimizer and code generator.

#ifndef OCC_WORKER_BACKEND_H
#define OCC_WORKER_BACKEND_H

#include "CodeGen/ModuleObserver.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
class TargetMachine;
class Triple;
} // namespace llvm

namespace occ {

void initializeBackends();

/// Applies those of the compiler's -mllvm options that are known to shape GPU
/// code, and returns those that may do so too.
std::vector<std::string> applyLLVMOptions(llvm::ArrayRef<std::string> Options);

/// \p Arch may be a target ID, such as "gfx90a:xnack+".
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(const llvm::Triple &Triple, llvm::StringRef Arch,
              llvm::StringRef Features, unsigned OptLevel);

/// Runs the pipeline of a full link-time optimization, as lld does.
void optimizeAtLink(llvm::Module &M, llvm::TargetMachine &TM, unsigned OptLevel,
                    IRNotes *Notes = nullptr);

struct GeneratedCode {
  /// A code object for AMD, PTX for NVIDIA.
  std::string Bytes;
  /// The first error that the back end reported, if it went on after it.
  std::string Complaint;
};

llvm::Expected<GeneratedCode> generateCode(llvm::Module &M,
                                           llvm::TargetMachine &TM,
                                           ModuleObserver &Observer);

} // namespace occ

#endif
