// Finds the launches of HIP, CUDA and OpenMP kernels in the host's IR.

#ifndef OCC_LAUNCH_HOSTLAUNCHES_H
#define OCC_LAUNCH_HOSTLAUNCHES_H

#include "Kernel/KernelFacts.h"

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace occ {

/// Identifies the place where the source names a kernel to launch it. This
/// finds the launch's line in code without debug info.
struct Mention {
  /// Both names are without scope, template arguments and parameters.
  std::string Kernel, Function;
  /// This is mention number Index, from 0, of the Of mentions in Function.
  unsigned Index = 0, Of = 0;
};

struct HostLaunch {
  /// The kernel's launchKey().
  std::string Kernel;
  LaunchSite Site;
  /// The mention is valid only if the IR has not been optimized.
  occ::Mention Mention = {};
  /// Whether another file defines the kernel.
  bool IsForeign = false;
  /// NVIDIA: whether the host sets the split of cache and shared memory.
  bool SetsCarveOut = false;
};

/// Whether \p V is a stub: the host function that launches one kernel.
bool isStub(const llvm::Value *V);

/// A key that is the same for a kernel's device symbol and for its host stub.
std::string launchKey(llvm::StringRef Symbol);

/// Finds the HIP and CUDA launches in \p Host. A kernel that may be launched in
/// a way that is not understood gets a launch whose sizes are all unknown.
std::vector<HostLaunch> findLaunches(const llvm::Module &Host);

/// X * Y * Z, capped at LargestCount. It is absent if any factor is absent.
Count volumeOf(Count X, Count Y, Count Z);

/// Finds the OpenMP launches in \p Bitcode, the host's IR that the driver
/// passes to the device job. The result is empty if the bitcode cannot be read.
std::vector<HostLaunch> findRegionLaunches(llvm::StringRef Bitcode);

} // namespace occ

#endif
