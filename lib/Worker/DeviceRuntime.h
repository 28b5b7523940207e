// Finds and reads the OpenMP device runtime that the real link will use.

#ifndef OCC_WORKER_DEVICERUNTIME_H
#define OCC_WORKER_DEVICERUNTIME_H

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

} // namespace occ

#endif
