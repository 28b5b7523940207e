// Hands remarks to the host compiler, or prints them where it would not.

#ifndef OCC_PLUGIN_DIAGNOSTICS_H
#define OCC_PLUGIN_DIAGNOSTICS_H

#include "Record/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

inline constexpr const char *PassName = "occ-remarks";

/// With \p Quiet, the remarks go only into optimization records.
void emitRemarks(const llvm::Module &M, llvm::ArrayRef<Kernel> Kernels,
                 bool Quiet);

} // namespace occ

#endif
