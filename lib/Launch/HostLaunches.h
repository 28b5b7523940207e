// The launches of HIP and CUDA kernels, in the host's IR.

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
  /// Function names the kernel Of times, and this is number Index, from 0.
  unsigned Index = 0, Of = 0;
};

struct HostLaunch {
  /// The kernel's launchKey().
  std::string Kernel;
  LaunchSite Site;
  /// Valid only if the IR has not been optimized.
  occ::Mention Mention = {};
  /// Whether another file defines the kernel.
  bool IsForeign = false;
  /// Whether the host also asks for a carve-out for the kernel.
  bool SetsCarveOut = false;
};

/// Whether \p V is a stub: the host function that launches one kernel.
bool isStub(const llvm::Value *V);

/// A key that is the same for a kernel's device symbol and for its host stub.
std::string launchKey(llvm::StringRef Symbol);

/// Finds the launches in \p Host. If a kernel may be launched in a way that is
/// not understood, it gets a launch whose sizes are all unknown.
std::vector<HostLaunch> findLaunches(const llvm::Module &Host);

/// X * Y * Z, capped at LargestCount. It is absent if any factor is absent.
Count volumeOf(Count X, Count Y, Count Z);

/// \p Bitcode is the host's IR, which the driver compiles first and passes to
/// the device job. The result is empty if the bitcode cannot be read.
std::vector<HostLaunch> findRegionLaunches(llvm::StringRef Bitcode);

} // namespace occ

#endif
