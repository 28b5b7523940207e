// Takes PTX and relocatable cubins through ptxas and nvlink, as the build will.

#ifndef OCC_WORKER_NVIDIA_NVIDIABUILD_H
#define OCC_WORKER_NVIDIA_NVIDIABUILD_H

#include "Worker/nvidia/CudaTools.h"

namespace occ {

class NvidiaBuild {
  JobContext &P;
  std::string Arch;
  CudaTools Tools;
  /// The device runtime's cubin, once it has been looked for; empty if none.
  std::optional<std::string> Runtime;

  /// A cubin that defines the variables of other files; empty if there are
  /// none.
  std::string Variables;

  llvm::Error defineVariables(llvm::ArrayRef<llvm::StringRef> Modules);
  llvm::Error compileRuntime(llvm::ArrayRef<llvm::StringRef> Cubins);
  llvm::Error addSpills(llvm::ArrayRef<llvm::StringRef> Cubins,
                        std::vector<Kernel> &Kernels) const;

public:
  /// For ptxas.
  std::vector<std::string> Options;
  bool IsRelocatable = false;
  /// As in ".version 8.8"; the runtime is compiled to match.
  std::string PtxVersion;

  NvidiaBuild(JobContext &P, llvm::StringRef Arch);

  bool usesDriversPtxas() const { return Tools.isDriversOwn(); }

  /// The kernels as predicted, or with a lesser basis.
  llvm::Expected<std::vector<Kernel>>
  fromPtx(llvm::ArrayRef<llvm::StringRef> Modules);
  llvm::Expected<std::vector<Kernel>>
  fromCubins(llvm::ArrayRef<llvm::StringRef> Cubins);
};

llvm::Error runPtx(JobContext &P);
llvm::Error runCubins(JobContext &P);

} // namespace occ

#endif
