// Finds the AMD kernels that may use LDS though they declare none. Such LDS is
// dynamic, and the metadata need not show it.

#ifndef OCC_OBJECT_AMDLDS_H
#define OCC_OBJECT_AMDLDS_H

#include "Kernel/KernelFacts.h"

namespace occ {

struct LDSSuspect {
  const KernelFacts *Kernel;
  /// The code of the kernel and of its callees, where a word of that code looks
  /// like an LDS instruction. Only a disassembler can confirm the match.
  std::vector<llvm::ArrayRef<uint8_t>> Functions;
};

/// \p Facts must have been read from \p Image. The result points into both.
std::vector<LDSSuspect> findLDSSuspects(llvm::StringRef Image,
                                        llvm::ArrayRef<KernelFacts> Facts);

} // namespace occ

#endif
