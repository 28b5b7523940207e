// Takes PTX and relocatable cubins through ptxas and nvlink, as the build will.

#ifndef OCC_WORKER_NVIDIA_NVIDIABUILD_H
#define OCC_WORKER_NVIDIA_NVIDIABUILD_H

#include "Modules/OtherFiles.h"
#include "Object/PtxText.h"
#include "Worker/nvidia/CudaTools.h"

namespace occ {

class NvidiaBuild {
  JobContext &P;
  std::string Arch;
  CudaTools Tools;
  /// As in ".version 8.8" and ".target sm_80". Any code that is added to the
  /// link must have the same version and target.
  std::string PtxVersion, PtxTarget;
  /// The device runtime's cubin, once it has been looked for; empty if none.
  std::optional<std::string> Runtime;
  /// A cubin that defines the variables of other files; empty if there are
  /// none.
  std::string Variables;
  OtherFiles Others;
  /// The cubins that were found for routines in other files, once they have
  /// been looked for.
  std::optional<std::vector<llvm::StringRef>> Found;

  void findOtherFiles(llvm::ArrayRef<llvm::StringRef> Cubins);
  llvm::Error defineVariables(llvm::ArrayRef<llvm::StringRef> Modules);
  FactList link(llvm::ArrayRef<llvm::StringRef> Cubins,
                llvm::ArrayRef<KernelFacts> Joined);
  llvm::Error addSpills(llvm::ArrayRef<llvm::StringRef> Cubins,
                        FactList &Facts) const;

public:
  /// The options for ptxas.
  std::vector<std::string> Options;
  bool IsRelocatable = false;
  /// Why nvlink last failed, if it did. The facts are then those of joinCubins.
  std::string LinkProblem;

  /// \p First outlines the first module; it is empty if the inputs are cubins.
  NvidiaBuild(JobContext &P, llvm::StringRef Arch, const DeviceOptions &Given,
              const PtxOutline &First);

  bool usesDriversPtxas() const { return Tools.isDriversOwn(); }

  /// \p IfWhole is the evidence of code that needs no link.
  llvm::Expected<FactList> fromPtx(llvm::ArrayRef<llvm::StringRef> Modules,
                                   Evidence IfWhole);
  llvm::Expected<FactList> fromCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

  /// Explains the kernels of one module from its own code, whatever the link
  /// adds. Call this after fromPtx.
  FactList explain(llvm::StringRef Ptx, llvm::ArrayRef<Kernel> Kernels);
};

} // namespace occ

#endif
