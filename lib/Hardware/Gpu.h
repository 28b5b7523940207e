// The chip that a kernel was compiled for.

#ifndef OCC_HARDWARE_GPU_H
#define OCC_HARDWARE_GPU_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

struct Gpu {
  /// "sm_90a", "gfx90a", or a target ID such as "gfx90a:xnack+".
  std::string Arch;
  /// 0 for the chip's default.
  unsigned WaveSize = 0;
  /// RDNA only: a workgroup lives on one CU, not on a WGP.
  bool CUMode = false;

  bool isNvidia() const { return llvm::StringRef(Arch).starts_with("sm_"); }
  /// Arch without target features.
  llvm::StringRef processor() const {
    return llvm::StringRef(Arch).split(':').first;
  }
};

} // namespace occ

#endif
