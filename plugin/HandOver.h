// Lets the driver go on while a trial runs. The device job leaves the trial
// with a holder, and the compile's last job reports its result.

#ifndef OCC_PLUGIN_HANDOVER_H
#define OCC_PLUGIN_HANDOVER_H

#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// The holders' label for OpenMP. HIP and CUDA use the source's name, since
/// their host job must add the launches of that source.
inline constexpr llvm::StringRef ForEndOfCompile = "";

/// Leaves \p Trial and \p Found, the facts so far about the kernels of \p M,
/// with a holder. Returns false if the caller must run the trial itself.
bool handOverTrial(const llvm::Module &M, const FactSet &Found,
                   const Job &Trial);

} // namespace occ

#endif
