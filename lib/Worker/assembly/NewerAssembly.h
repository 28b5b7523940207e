// Rewrites the assembly of a newer LLVM so that this LLVM can assemble it. Both
// functions keep every line at its number.

#ifndef OCC_WORKER_ASSEMBLY_NEWERASSEMBLY_H
#define OCC_WORKER_ASSEMBLY_NEWERASSEMBLY_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace occ {

/// Without the directives that differ between versions and change no number.
std::string withoutUnneededDirectives(llvm::StringRef Text);

/// Without the instructions too, for a chip or instructions that this LLVM does
/// not know. What stays is the metadata, the register counts in the kernel
/// descriptors, and which function refers to which symbol. The VGPR counts of
/// the descriptors are divided by \p VGPRDivisor. Absent if the counts may
/// depend on the instructions, as in hand-written code.
std::optional<std::string> withoutInstructions(llvm::StringRef Text,
                                               unsigned VGPRDivisor);

} // namespace occ

#endif
