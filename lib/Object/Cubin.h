// The one source of every NVIDIA kernel's totals.

#ifndef OCC_OBJECT_CUBIN_H
#define OCC_OBJECT_CUBIN_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace occ {

/// The kernels of a cubin. Their spills are known from CUDA 13 on.
/// \p From says whether a linked cubin is the build's own or a trial's. In a
/// relocatable one, each kernel is charged for the functions of that file
/// alone.
llvm::Expected<FactList> readCubin(llvm::StringRef Bytes, Evidence From);

/// Whether this is the output of `ptxas -c`, which nvlink has yet to see.
bool isRelocatableCubin(llvm::StringRef Bytes);

/// The kernels of relocatable cubins, added up without nvlink. Each is charged
/// for all that it calls or takes the address of, in any of \p Cubins.
llvm::Expected<FactList> joinCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

/// For each kernel's symbol, the sorted symbols of the defined functions that
/// it is charged for. In a whole-program cubin those are its own copies, named
/// $KERNEL$FUNCTION.
llvm::Expected<llvm::StringMap<std::vector<std::string>>>
functionsReachedInCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

} // namespace occ

#endif
