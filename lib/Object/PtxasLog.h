// What `ptxas -v` tells and a cubin does not: the spills.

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

} // namespace occ

#endif
