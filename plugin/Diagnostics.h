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

/// Returns the remarks as one text, for when the compiler will not show them.
std::string plainRemarks(llvm::ArrayRef<Kernel> Kernels, const Settings &S);

/// Shows each kernel's remark, unless \p Prints is false. Optimization records
/// get it either way. \p M is the kernels' module, or the host's side of it.
void emitRemarks(const llvm::Module &M, llvm::ArrayRef<Kernel> Kernels,
                 const Settings &S, bool Prints = true);

} // namespace occ

#endif
