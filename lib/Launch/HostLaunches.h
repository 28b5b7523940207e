// The launches of HIP and CUDA kernels, in the host's IR.

#ifndef OCC_LAUNCH_HOSTLAUNCHES_H
#define OCC_LAUNCH_HOSTLAUNCHES_H

#include "Kernel/KernelFacts.h"

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace occ {

/// Where the source names a kernel in order to launch it, for code without
/// debug info.
struct Mention {
  /// Both without scope, template arguments and parameters.
  std::string Kernel, Function;
  /// It is number Index, from 0, of this many in that function.
  unsigned Index = 0, Of = 0;
};

struct HostLaunch {
  /// See launchKey().
  std::string Kernel;
  LaunchSite Site;
  /// It is right only in IR that has not been optimized.
  occ::Mention Mention = {};
  /// Whether another file defines the kernel.
  bool IsForeign = false;
  /// Whether the host also asks for a carve-out for the kernel.
  bool SetsCarveOut = false;
};

/// Whether this is the host's function that launches one kernel.
bool isStub(const llvm::Value *V);

/// A text that is the same for a kernel's symbol on the device, and for its
/// stub on the host.
std::string launchKey(llvm::StringRef Symbol);

/// A kernel that may be launched in a way that was not understood gets a launch
/// of which nothing is known.
std::vector<HostLaunch> findLaunches(const llvm::Module &Host);

/// The product of the three numbers, at most LargestCount. It is absent if one
/// of them is.
Count volumeOf(Count X, Count Y, Count Z);

} // namespace occ

#endif
