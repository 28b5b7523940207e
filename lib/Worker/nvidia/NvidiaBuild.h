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
  /// A cubin that defines the variables of other files; empty if none is used.
  std::string Variables;
  OtherFiles Others;
  /// The cubins with the routines of other files; absent until looked for.
  std::optional<std::vector<llvm::StringRef>> Found;

  void findOtherFiles(llvm::ArrayRef<llvm::StringRef> Cubins);
  llvm::Error defineVariables(llvm::ArrayRef<llvm::StringRef> Modules);
  FactList link(llvm::ArrayRef<llvm::StringRef> Cubins,
                llvm::ArrayRef<KernelFacts> Joined);
  llvm::Error addSpills(llvm::ArrayRef<llvm::StringRef> Cubins,
                        FactList &Facts) const;

public:
  /// Options holds the arguments for ptxas. IsRelocatable means nvlink follows.
  std::vector<std::string> Options;
  bool IsRelocatable = false;
  /// nvlink's error, or "". It is set only if all callees were found. After any
  /// failure, the facts are those that joinCubins adds up without nvlink.
  std::string LinkProblem;

  /// \p First outlines the first module; it is empty if the inputs are cubins.
  NvidiaBuild(JobContext &P, llvm::StringRef Arch, const DeviceOptions &Given,
              const PtxOutline &First);

  bool usesDriversPtxas() const { return Tools.isDriversOwn(); }

  /// The facts get the evidence \p IfWhole if the code needs no link.
  llvm::Expected<FactList> fromPtx(llvm::ArrayRef<llvm::StringRef> Modules,
                                   Evidence IfWhole);
  llvm::Expected<FactList> fromCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

  /// Explains the kernels of one module from its own code, whatever the link
  /// adds. Call this after fromPtx.
  FactList explain(llvm::StringRef Ptx, llvm::ArrayRef<Kernel> Kernels);
};

} // namespace occ

#endif
