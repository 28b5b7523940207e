// Finds and reads the OpenMP runtime and the other device libraries that the
// real link will use.

#ifndef OCC_WORKER_LINK_DEVICERUNTIME_H
#define OCC_WORKER_LINK_DEVICERUNTIME_H

#include "Trial/Job.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace occ {

/// The bitcode modules of the OpenMP runtime; none if the toolchain has none.
/// Fails if the runtime, whether the user named it or it was found, is damaged
/// or is for another target.
llvm::Expected<std::vector<std::string>>
loadDeviceRuntime(const Job &J, const llvm::Triple &Triple,
                  llvm::StringRef Processor);

/// Returns the bitcode of the device libraries that the command names. Adds the
/// C library, the builtins and the Fortran runtime, if the driver would link
/// them with code of the origin \p Code.
llvm::Expected<std::vector<std::string>>
loadDeviceLibraries(const Job &J, const llvm::Triple &Triple,
                    llvm::StringRef Processor, const Origin &Code);

} // namespace occ

#endif
