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

/// The lines that are printed where the compiler does not show remarks.
std::string plainRemarks(llvm::ArrayRef<Kernel> Kernels);

/// With \p Quiet, the remarks go only into optimization records. \p M is the
/// kernels' module, or the host's side of it.
void emitRemarks(const llvm::Module &M, llvm::ArrayRef<Kernel> Kernels,
                 bool Quiet);

} // namespace occ

#endif
