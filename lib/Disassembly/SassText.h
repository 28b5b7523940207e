// Reads what `nvdisasm -c -lrm narrow` prints.

#ifndef OCC_DISASSEMBLY_SASSTEXT_H
#define OCC_DISASSEMBLY_SASSTEXT_H

#include "Explain/Routine.h"

namespace occ {

/// Returns each function's routine by symbol. Call Routine::finish on each.
llvm::StringMap<Routine> readSass(llvm::StringRef Text);

/// Whether ptxas added this function itself, as it does for a division.
bool isPtxasHelper(llvm::StringRef Symbol);

} // namespace occ

#endif
