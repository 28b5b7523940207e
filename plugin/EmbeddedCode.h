// The host job's module holds the finished device code. The device job has not
// seen that for CUDA, where ptxas comes after it. Nor has it with HIP's new
// driver, where a linker that does not load the plugin generates the code.

#ifndef OCC_PLUGIN_EMBEDDEDCODE_H
#define OCC_PLUGIN_EMBEDDEDCODE_H

#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// For CUDA: adds the facts that the job \p Ptxas would give. It is run only
/// for kernels with a stack, whose spills only its log tells in every version.
/// Returns what went wrong with that, or nothing at all if \p Host has no cubin
/// that can serve.
std::optional<std::string> takeEmbeddedCubin(const llvm::Module &Host,
                                             Job Ptxas, Parcel &P);

/// For HIP: adds the facts of the code in \p Host, if \p P has only predictions
/// and that code is for the same chip.
void takeEmbeddedCode(const llvm::Module &Host, Parcel &P);

} // namespace occ

#endif
