// Finds and reads the OpenMP runtime and the other device libraries that the
// real link will use.

#ifndef OCC_WORKER_LINK_DEVICERUNTIME_H
#define OCC_WORKER_LINK_DEVICERUNTIME_H

#include "Trial/Job.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace occ {

struct DeviceRuntime {
  std::string Path;
  /// Bitcode modules; none where the toolchain has no runtime.
  std::vector<std::string> Members;
};

/// It is an error if the file that the user names, or the one that is found,
/// is damaged or for another target.
llvm::Expected<DeviceRuntime> loadDeviceRuntime(const Job &J,
                                                const llvm::Triple &Triple,
                                                llvm::StringRef Processor);

/// The bitcode modules of the C library, the builtins and the Fortran runtime,
/// where the driver would link them with such \p Code, and of the libraries
/// that the command names for the device.
llvm::Expected<std::vector<std::string>>
loadDeviceLibraries(const Job &J, const llvm::Triple &Triple,
                    llvm::StringRef Processor, const Origin &Code);

} // namespace occ

#endif
