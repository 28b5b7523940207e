// The names of AMD's target. LLVM 23 added amdgpu-amd-amdhsa, and a triple for
// each chip. Older LLVMs cannot parse those, but every build has to read them.

#ifndef OCC_HARDWARE_TRIPLES_H
#define OCC_HARDWARE_TRIPLES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

/// The triple that names no chip, and that every LLVM version knows.
inline constexpr llvm::StringLiteral PlainAmdTriple = "amdgcn-amd-amdhsa";

/// \p Triple may be a whole triple, or only its architecture.
inline bool isAmdgpuTriple(llvm::StringRef Triple) {
  return Triple.starts_with("amdgpu");
}
inline bool isAmdTriple(llvm::StringRef Triple) {
  return Triple.starts_with("amdgcn") || isAmdgpuTriple(Triple);
}

/// "gfx90a" for amdgpu9.0a-amd-amdhsa, and "gfx9-4-generic" for
/// amdgpu9.4-amd-amdhsa. Empty if \p Triple names no chip.
std::string chipOfTriple(llvm::StringRef Triple);

} // namespace occ

#endif
