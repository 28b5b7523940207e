// The functions of HIP's, CUDA's and OpenMP's runtimes that take a kernel. The
// host's IR and its machine code are both searched for calls of these.

#ifndef OCC_LAUNCH_RUNTIMECALLS_H
#define OCC_LAUNCH_RUNTIMECALLS_H

#include "Kernel/LaunchSite.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace occ {

enum class RuntimeCall {
  None,
  /// `k<<<...>>>` pushes its sizes, and the kernel's stub pops them.
  Push,
  Pop,
  /// Its parameters start with the kernel, the grid, the block, the arguments
  /// and the shared memory.
  Launch,
  /// Gives a handle with which the kernel can be launched in any way.
  GetHandle,
  /// Tells the runtime a kernel's name: the second and third parameters.
  Register,
  /// Asks about a kernel or sets an attribute, and launches nothing.
  Query,
  /// OpenMP's __tgt_target_kernel.
  LaunchRegion,
};

RuntimeCall runtimeCallNamed(llvm::StringRef Symbol);

/// Whether a call of \p Symbol asks NVIDIA's driver for a carve-out.
bool setsCarveOut(llvm::StringRef Symbol, Count SecondArgument);

/// Of __tgt_target_kernel.
namespace region {
enum Parameter { Teams = 2, Threads, Id, Arguments, ParameterCount };
} // namespace region

/// The kernel that the variable \p IdSymbol stands for; empty if it is no
/// region's id.
llvm::StringRef regionOfId(llvm::StringRef IdSymbol);

/// What the host asks of OpenMP's runtime. \p Argument reads a parameter, and
/// \p Word the 32 bits at an offset in the structure of further arguments.
/// \p BeforeGrid is called once the block and its memory have been read.
LaunchSite regionLaunch(llvm::function_ref<Count(region::Parameter)> Argument,
                        llvm::function_ref<Count(int64_t)> Word,
                        llvm::function_ref<void()> BeforeGrid = nullptr);

} // namespace occ

#endif
