// The chip that a kernel was compiled for.

#ifndef OCC_HARDWARE_GPU_H
#define OCC_HARDWARE_GPU_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

/// A vendor's names for the hardware's resources.
struct Terms {
  llvm::StringLiteral Shared, SharedInShort, Scratch, Register, Wave;
};
inline constexpr Terms AmdTerms = {"LDS", "LDS", "scratch", "VGPR", "wave"};
inline constexpr Terms NvidiaTerms = {"shared memory", "shared", "stack",
                                      "register", "warp"};

struct Gpu {
  /// "sm_90a", "gfx90a", or a target ID such as "gfx90a:xnack+".
  std::string Arch;
  /// The threads per wave; 0 stands for the chip's default.
  unsigned WaveSize = 0;
  /// RDNA only: a workgroup lives on one CU, not on a WGP.
  bool CUMode = false;

  bool isNvidia() const { return llvm::StringRef(Arch).starts_with("sm_"); }
  const Terms &terms() const { return isNvidia() ? NvidiaTerms : AmdTerms; }
  /// Arch without target features.
  llvm::StringRef processor() const {
    return llvm::StringRef(Arch).split(':').first;
  }
};

/// Whether --arch=Wanted covers \p Arch: sm_90 covers sm_90a, and gfx90a covers
/// gfx90a:xnack+. An empty \p Wanted covers every chip.
inline bool archCovers(llvm::StringRef Wanted, llvm::StringRef Arch) {
  return Wanted.empty() ||
         (Arch.consume_front(Wanted) &&
          (Arch.empty() || Arch.starts_with(":") ||
           (Wanted.starts_with("sm_") && (Arch == "a" || Arch == "f"))));
}

} // namespace occ

#endif
