// Explains the kernels of a cubin from its spill annotations, and from what
// nvdisasm prints.

#ifndef OCC_DISASSEMBLY_CUBINCODE_H
#define OCC_DISASSEMBLY_CUBINCODE_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Runs nvdisasm for the functions with these indices in the symbol table.
using Nvdisasm = llvm::function_ref<llvm::Expected<std::string>(
    llvm::StringRef Cubin, llvm::ArrayRef<size_t> Functions)>;

/// Explains each of \p Kernels that \p Image defines. \p Declared has the facts
/// from the kernels' PTX, if the PTX is available.
FactList explainCubin(llvm::StringRef Image, llvm::ArrayRef<Kernel> Kernels,
                      Nvdisasm Disassemble,
                      llvm::ArrayRef<KernelFacts> Declared = {});

} // namespace occ

#endif
