// Reads what ptxas and nvlink print: the spills, which a cubin does not hold,
// and why they failed.

#ifndef OCC_OBJECT_PTXASLOG_H
#define OCC_OBJECT_PTXASLOG_H

#include "llvm/ADT/StringMap.h"

namespace occ {

struct PtxasSpills {
  uint64_t StoreBytes = 0, LoadBytes = 0;
};

/// Adds each function's spills under its symbol. A function that ptxas compiles
/// anew for each kernel is also under "$KERNEL$FUNCTION", its name in the
/// cubin.
void readPtxasLog(llvm::StringRef Log, llvm::StringMap<PtxasSpills> &Spills);

enum class CudaFault {
  Other,
  UnknownChip,
  PtxTooNew,
  /// The code refers to something that is not in it.
  UnresolvedSymbol,
};

/// The tools have one exit status for everything, so only their words tell.
CudaFault faultIn(llvm::StringRef Complaint, llvm::StringRef Arch);

} // namespace occ

#endif
