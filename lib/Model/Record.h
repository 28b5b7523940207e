// The values that carry everything: one Kernel per kernel and target.
// docs/records.md describes the same fields as JSON.

#ifndef OCC_MODEL_RECORD_H
#define OCC_MODEL_RECORD_H

#include "Model/Explanation.h"
#include "Model/Resources.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace occ {

/// How the numbers were obtained, from worst to best.
enum class Basis { Unknown, Partial, Estimated, Predicted, Final };

enum class Limiter {
  VGPRs,
  SGPRs,
  Registers,
  Shared,
  Blocks,
  Barriers,
  BlockSize,
  Attribute,
};

enum class BlockSizeFrom { Kernel, User, Assumed };

/// The names in records, indexed by the enumerations above.
inline constexpr llvm::StringLiteral BasisKeys[] = {
    "unknown", "partial", "estimated", "predicted", "final"};
inline constexpr llvm::StringLiteral LimiterKeys[] = {
    "vgprs",  "sgprs",    "registers",  "shared",
    "blocks", "barriers", "block-size", "attribute"};
inline constexpr llvm::StringLiteral BlockSizeFromKeys[] = {"kernel", "user",
                                                            "assumed"};

inline llvm::StringRef key(Basis B) { return BasisKeys[unsigned(B)]; }
inline llvm::StringRef key(Limiter L) { return LimiterKeys[unsigned(L)]; }
inline llvm::StringRef key(BlockSizeFrom F) {
  return BlockSizeFromKeys[unsigned(F)];
}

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

inline constexpr unsigned LargestBlock = 1024;
inline constexpr unsigned AssumedBlock = 256;

struct Launch {
  unsigned BlockSize = AssumedBlock;
  BlockSizeFrom From = BlockSizeFrom::Assumed;
  /// Absent when the kernel uses dynamic shared memory of unknown size.
  Count DynamicSharedBytes = 0;
  /// What the kernel declares. A language's default bound is left out.
  Count MaxBlockSize;
  Count RequiredBlockSize;
};

/// The smallest cut that fits one more block.
struct NextLevel {
  unsigned Waves = 0;
  /// The values to get down to; only those that must change are set.
  Resources Needs;
  Count NeedsDynamicSharedBytes;
};

struct BestBlock {
  unsigned BlockSize = 0;
  unsigned Waves = 0;
};

/// Counts are per CU, WGP or SM.
struct Occupancy {
  /// 0 when the kernel cannot launch.
  unsigned Waves = 0;
  unsigned MaxWaves = 0;
  unsigned Blocks = 0;
  std::vector<Limiter> Limiters;
  std::optional<NextLevel> Next;
  /// Set when the block size is only assumed.
  std::optional<BestBlock> Best;
  /// Why the kernel cannot launch.
  std::string Cause;

  double percent(unsigned Of) const { return 100.0 * Of / MaxWaves; }
  double percent() const { return percent(Waves); }
};

struct Kernel {
  std::string Id;
  std::string Symbol;
  std::string Name;
  SourceLine Where;
  Gpu Target;
  std::string Compiler;
  occ::Basis Basis = Basis::Unknown;
  /// Readable names of the functions that it calls and that are not at hand.
  std::vector<std::string> Missing;
  /// Clauses that say how the numbers may be wrong, or why there are none.
  std::vector<std::string> Notes;
  occ::Resources Resources;
  occ::Launch Launch;
  /// Absent for an unknown chip, or without a register count.
  std::optional<occ::Occupancy> Occupancy;
  std::optional<Explanation> Explain;

  /// Whether what is not known could only lower the occupancy.
  bool isUpperBound() const {
    return Basis == Basis::Partial || !Launch.DynamicSharedBytes;
  }
};

/// By file, line, name, symbol and target.
bool inSourceOrder(const Kernel &A, const Kernel &B);

} // namespace occ

#endif
