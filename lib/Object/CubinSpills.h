// The instructions that spill, in code for sm_70 and later.

#ifndef OCC_OBJECT_CUBINSPILLS_H
#define OCC_OBJECT_CUBINSPILLS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace occ {

struct CubinSpill {
  /// In the function's section.
  uint32_t Offset = 0;
  /// The offset in memory, and the size.
  uint32_t Place = 0, Bytes = 0;
  bool IsStore = false, InShared = false;
};

/// The access at this offset of \p Code, which ptxas has marked as a spill.
/// Absent if there is no such instruction there.
std::optional<CubinSpill> decodeSpill(llvm::ArrayRef<uint8_t> Code,
                                      uint64_t Offset);

/// ptxas's log counts it as a spill when a function saves its caller's
/// registers, but the cubin does not mark that. This adds those instructions to
/// \p Spills, for the function that takes this part of \p Code.
void addSavedRegisters(llvm::ArrayRef<uint8_t> Code, uint64_t Start,
                       uint64_t Size, std::vector<CubinSpill> &Spills);

} // namespace occ

#endif
