// The instructions that spill, in code for sm_70 and later.

#ifndef OCC_OBJECT_CUBINSPILLS_H
#define OCC_OBJECT_CUBINSPILLS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace occ {

struct CubinSpill {
  /// The instruction's offset in the function's section.
  uint32_t Offset = 0;
  /// Place is the access's byte offset from its base register; Bytes, its size.
  uint32_t Place = 0, Bytes = 0;
  bool IsStore = false, InShared = false;
};

/// Decodes the local or shared memory access at \p Offset in \p Code. The
/// result is absent if the instruction there is no such access.
std::optional<CubinSpill> decodeSpill(llvm::ArrayRef<uint8_t> Code,
                                      uint64_t Offset);

/// Adds to \p Spills the instructions that save and restore the caller's
/// registers, in the function at \p Start in \p Code. ptxas's log counts them
/// as spills, but the cubin does not mark them.
void addSavedRegisters(llvm::ArrayRef<uint8_t> Code, uint64_t Start,
                       uint64_t Size, std::vector<CubinSpill> &Spills);

} // namespace occ

#endif
