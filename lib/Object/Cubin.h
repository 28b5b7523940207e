// Reads cubins, the only source of an NVIDIA kernel's resource totals.

#ifndef OCC_OBJECT_CUBIN_H
#define OCC_OBJECT_CUBIN_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Reads the kernels of a cubin. Their spills are known from CUDA 13 on.
/// \p From says whether the build or a trial made a linked cubin. In a
/// relocatable cubin, a kernel's totals cover only the functions of that file.
llvm::Expected<FactList> readCubin(llvm::StringRef Bytes, Evidence From);

/// Whether \p Bytes are the output of `ptxas -c`, not yet linked by nvlink.
bool isRelocatableCubin(llvm::StringRef Bytes);

/// Works out the kernels' totals for relocatable cubins, without nvlink. They
/// cover all that a kernel calls or takes the address of, in any of \p Cubins.
llvm::Expected<FactList> joinCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

/// Maps each kernel's symbol to the sorted symbols of the defined functions
/// that it reaches. In a whole-program cubin, these are the kernel's own
/// copies, named $KERNEL$FUNCTION.
llvm::Expected<llvm::StringMap<std::vector<std::string>>>
functionsReachedInCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

} // namespace occ

#endif
