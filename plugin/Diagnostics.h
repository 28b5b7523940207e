// Hands remarks to the compiler, or prints them if the compiler would not.

#ifndef OCC_PLUGIN_DIAGNOSTICS_H
#define OCC_PLUGIN_DIAGNOSTICS_H

#include "Config/Settings.h"
#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

inline constexpr const char *PassName = "occ-remarks";

/// The lines that are printed where the compiler does not show remarks.
std::string plainRemarks(llvm::ArrayRef<Kernel> Kernels, const Settings &S);

/// A remark that is not printed still goes into optimization records. \p M is
/// the kernels' module, or the host's side of it.
void emitRemarks(const llvm::Module &M, llvm::ArrayRef<Kernel> Kernels,
                 const Settings &S, bool Prints = true);

} // namespace occ

#endif
