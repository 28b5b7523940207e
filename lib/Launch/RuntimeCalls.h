// The functions of HIP's, CUDA's and OpenMP's runtimes that bear on a launch.
// The host's IR and its machine code are both searched for calls of these.

#ifndef OCC_LAUNCH_RUNTIMECALLS_H
#define OCC_LAUNCH_RUNTIMECALLS_H

#include "Kernel/LaunchSite.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace occ {

enum class RuntimeCall {
  None,
  /// `k<<<...>>>` saves its sizes with Push. The stub gets them with Pop.
  Push,
  Pop,
  /// Launches a kernel. The first parameters are the kernel, the grid, the
  /// block, the arguments and the shared memory.
  Launch,
  /// Gives a handle with which the kernel can be launched in any way.
  GetHandle,
  /// Registers a kernel (the second parameter) under its name (the third).
  Register,
  /// Asks about a kernel or sets an attribute, and launches nothing.
  Query,
  /// OpenMP's __tgt_target_kernel.
  LaunchRegion,
};

RuntimeCall runtimeCallNamed(llvm::StringRef Symbol);

/// Whether the call asks NVIDIA's driver to trade shared memory for cache.
bool setsCarveOut(llvm::StringRef Symbol, Count SecondArgument);

/// The indices of __tgt_target_kernel's parameters.
namespace region {
enum Parameter { Teams = 2, Threads, Id, Arguments, ParameterCount };
} // namespace region

/// The symbol of the kernel whose region id is \p IdSymbol; "" for other names.
llvm::StringRef regionOfId(llvm::StringRef IdSymbol);

/// Reads the sizes of a __tgt_target_kernel call. \p Argument reads one of its
/// parameters, and \p Word reads 32 bits at an offset in its KernelArgsTy.
/// \p BeforeGrid is called after the block size and shared memory are read.
LaunchSite regionLaunch(llvm::function_ref<Count(region::Parameter)> Argument,
                        llvm::function_ref<Count(int64_t)> Word,
                        llvm::function_ref<void()> BeforeGrid = nullptr);

} // namespace occ

#endif
