// Finds and runs NVIDIA's ptxas, nvlink and nvdisasm.

#ifndef OCC_WORKER_NVIDIA_CUDATOOLS_H
#define OCC_WORKER_NVIDIA_CUDATOOLS_H

#include "Object/PtxasLog.h"
#include "Worker/JobContext.h"

namespace occ {

/// A failure of ptxas or nvlink.
class CudaError : public llvm::ErrorInfo<CudaError, llvm::StringError> {
public:
  static inline char ID;
  CudaFault Fault;

  CudaError(CudaFault Fault, const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()), Fault(Fault) {}
};

/// If \p E is ptxas's or nvlink's "undefined symbol", clears it and gives true.
bool consumeUnresolvedSymbol(llvm::Error &E);

class CudaTools {
  JobContext &P;
  std::string Arch, Ptxas, Nvlink;
  std::vector<std::string> Identity;

  /// Looks for \p Tool beside ptxas, under CUDA_PATH and its like, and then
  /// where clang looks. Returns its path, or "" if it was not found.
  std::string find(llvm::StringRef Tool) const;
  llvm::Expected<std::string> disassemble(llvm::StringRef Cubin,
                                          llvm::ArrayRef<size_t> Functions);

  /// Runs \p Command, and returns the cubin that it wrote.
  llvm::Expected<std::string> run(llvm::StringRef Tool,
                                  std::vector<std::string> Command);

public:
  /// The spills of each assembled function, from its latest run of ptxas.
  llvm::StringMap<PtxasSpills> Spills;
  /// What ptxas or nvlink printed last.
  std::string Log;

  CudaTools(JobContext &P, llvm::StringRef Arch);

  /// Whether this ptxas is the one that the compiler's driver runs.
  bool isDriversOwn() const;
  /// For the cache: the files and versions that identify ptxas and nvlink.
  const std::vector<std::string> &identity();

  /// Returns the option with which ptxas compiles only these kernels of code
  /// that needs no link. Returns none if the list is empty or too long.
  static std::vector<std::string>
  onlyKernels(llvm::ArrayRef<std::string> Symbols);

  llvm::Expected<std::string> assemble(llvm::StringRef Ptx,
                                       llvm::ArrayRef<std::string> Options);
  llvm::Expected<std::string> link(llvm::ArrayRef<llvm::StringRef> Cubins,
                                   llvm::ArrayRef<std::string> Options);

  /// Calls explainCubin(), with nvdisasm as the disassembler.
  FactList explain(llvm::StringRef Cubin, llvm::ArrayRef<Kernel> Kernels,
                   llvm::ArrayRef<KernelFacts> Declared = {});
};

} // namespace occ

#endif
