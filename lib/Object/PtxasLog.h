// Reads what ptxas and nvlink print: the spills, which a cubin does not mark
// before CUDA 13, and the reason for a failure.

#ifndef OCC_OBJECT_PTXASLOG_H
#define OCC_OBJECT_PTXASLOG_H

#include "llvm/ADT/StringMap.h"

namespace occ {

struct PtxasSpills {
  uint64_t StoreBytes = 0, LoadBytes = 0;
};

/// Adds each function's spills under its symbol. A function that ptxas compiles
/// anew for each kernel is also added as "$KERNEL$FUNCTION", its cubin name.
void readPtxasLog(llvm::StringRef Log, llvm::StringMap<PtxasSpills> &Spills);

enum class CudaFault {
  Other,
  UnknownChip,
  PtxTooNew,
  /// The code refers to a symbol that it does not define.
  UnresolvedSymbol,
};

/// Classifies a failure by its message, since the exit status does not tell.
CudaFault faultIn(llvm::StringRef Complaint, llvm::StringRef Arch);

} // namespace occ

#endif
