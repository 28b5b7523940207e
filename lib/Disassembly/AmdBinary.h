// Explains the kernels of an AMD code object from their instructions.

#ifndef OCC_DISASSEMBLY_AMDBINARY_H
#define OCC_DISASSEMBLY_AMDBINARY_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace occ {

/// Hands \p Send the facts about each of \p Kernels in turn. If a kernel cannot
/// be explained, its hint says why. LLVM's disassembler may crash on damaged
/// code, so this is for the worker.
void explainAmdBinary(llvm::StringRef Image, llvm::ArrayRef<Kernel> Kernels,
                      llvm::function_ref<void(const KernelFacts &)> Send);

} // namespace occ

#endif
