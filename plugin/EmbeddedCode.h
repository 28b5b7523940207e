// Reads the finished device code in the host job's module. The device job never
// sees this code for CUDA, where ptxas runs later, or with HIP's new driver,
// where a linker that does not load the plugin generates it.

#ifndef OCC_PLUGIN_EMBEDDEDCODE_H
#define OCC_PLUGIN_EMBEDDEDCODE_H

#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// For CUDA: adds the facts of the cubin in \p Host. Runs the job \p Ptxas only
/// for kernels that may have a stack, because only ptxas's log gives their
/// spills in every version. Returns that job's problem or "", or nullopt if
/// \p Host has no usable cubin.
std::optional<std::string> takeEmbeddedCubin(const llvm::Module &Host,
                                             Job Ptxas, Parcel &P);

/// For HIP: adds the facts of the code in \p Host, if \p P has only predictions
/// and that code is for the same chip.
void takeEmbeddedCode(const llvm::Module &Host, Parcel &P);

} // namespace occ

#endif
