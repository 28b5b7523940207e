// Rewrites the assembly of a newer LLVM so that this LLVM can assemble it. Both
// functions preserve line numbers.

#ifndef OCC_WORKER_ASSEMBLY_NEWERASSEMBLY_H
#define OCC_WORKER_ASSEMBLY_NEWERASSEMBLY_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace occ {

/// Removes the directives that differ between versions and change no count.
std::string withoutUnneededDirectives(llvm::StringRef Text);

/// Removes the instructions, for a chip or instructions that this LLVM does not
/// know. Keeps the metadata, the kernel descriptors' register counts, and which
/// function refers to which symbol. Divides the descriptors' VGPR counts by
/// \p VGPRDivisor. Returns nullopt if the counts may depend on the
/// instructions, as in hand-written code.
std::optional<std::string> withoutInstructions(llvm::StringRef Text,
                                               unsigned VGPRDivisor);

} // namespace occ

#endif
