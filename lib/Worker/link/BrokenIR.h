// Keeps faults in the compiler's IR from crashing a trial.

#ifndef OCC_WORKER_LINK_BROKENIR_H
#define OCC_WORKER_LINK_BROKENIR_H

#include "Kernel/Doubt.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// flang gives a reduction's helper functions source lines, but no debug info
/// of their own. LLVM's verifier rejects that once a helper is inlined. This
/// function removes the lines, and returns the kernels that use such a helper.
llvm::StringSet<> removeStrayLines(llvm::Module &M);

/// The doubt for each kernel that removeStrayLines() returns.
Doubt strayLinesDoubt();

/// Verifies \p M after the link's optimization, as lld does. If only the debug
/// info is broken, it is removed, and the result is a doubt for all kernels.
llvm::Expected<std::optional<Doubt>> verifyLinked(llvm::Module &M);

} // namespace occ

#endif
