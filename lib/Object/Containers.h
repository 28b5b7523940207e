// Unpacks offload binaries, offload bundles and fatbins.

#ifndef OCC_OBJECT_CONTAINERS_H
#define OCC_OBJECT_CONTAINERS_H

#include "Object/Formats.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

namespace occ {

/// How many containers, or archives, may lie one inside the other.
inline constexpr unsigned DeepestNesting = 8;

/// The length of the container or device ELF file that starts \p Bytes, or an
/// error if its header does not hold together or points past their end.
llvm::Expected<size_t> extentOf(llvm::StringRef Bytes);

struct DeviceImage {
  Format Kind;
  llvm::StringRef Bytes;
  /// What Bytes points into, if they were compressed.
  std::shared_ptr<llvm::MemoryBuffer> Storage;
};

struct Unpacked {
  std::vector<DeviceImage> Images;
  /// Whether it holds NVIDIA's link-time IR, which only nvlink can read.
  bool HasNvidiaLto = false;
};

/// The device code in \p Bytes, which are a container or device code itself.
/// Of a fatbin it gives the cubins, or only those for \p Arch if that is set;
/// and where there are none, the PTX that the driver would take instead.
llvm::Expected<Unpacked> unpack(llvm::StringRef Bytes, llvm::StringRef Arch);

} // namespace occ

#endif
