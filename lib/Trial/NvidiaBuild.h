// Takes PTX and relocatable cubins through ptxas and nvlink, as the build will.

#ifndef OCC_TRIAL_NVIDIABUILD_H
#define OCC_TRIAL_NVIDIABUILD_H

#include "Trial/CudaTools.h"

namespace occ {

class NvidiaBuild {
  Progress &P;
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

  NvidiaBuild(Progress &P, llvm::StringRef Arch);

  bool usesDriversPtxas() const { return Tools.isDriversOwn(); }

  /// The kernels as predicted, or with a lesser basis.
  llvm::Expected<std::vector<Kernel>>
  fromPtx(llvm::ArrayRef<llvm::StringRef> Modules);
  llvm::Expected<std::vector<Kernel>>
  fromCubins(llvm::ArrayRef<llvm::StringRef> Cubins);
};

llvm::Error runPtx(Progress &P);
llvm::Error runCubins(Progress &P);

} // namespace occ

#endif
