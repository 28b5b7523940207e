// Explains the kernels of an AMD code object from their instructions.

#ifndef OCC_DISASSEMBLY_AMDBINARY_H
#define OCC_DISASSEMBLY_AMDBINARY_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace occ {

/// Calls \p Send for each of \p Kernels, unless \p Image is unreadable. If a
/// kernel cannot be explained, its hint says why. LLVM's disassembler may crash
/// on damaged code, so only the worker may call this function.
void explainAmdBinary(llvm::StringRef Image, llvm::ArrayRef<Kernel> Kernels,
                      llvm::function_ref<void(const KernelFacts &)> Send);

} // namespace occ

#endif
