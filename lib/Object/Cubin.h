// The one source of every NVIDIA kernel's totals.

#ifndef OCC_OBJECT_CUBIN_H
#define OCC_OBJECT_CUBIN_H

#include "Record/Kernel.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace occ {

/// The kernels of a cubin, with no name, id or occupancy yet, and no spills,
/// which only ptxas's log tells. Those of a linked or whole-program cubin are
/// final; a relocatable one is read as by readUnlinkedCubins.
llvm::Expected<std::vector<Kernel>> readCubin(llvm::StringRef Bytes);

/// Whether this is the output of `ptxas -c`, which nvlink has yet to see.
bool isRelocatableCubin(llvm::StringRef Bytes);

/// The kernels of each relocatable cubin, joined without nvlink: each is
/// charged for all that it calls or takes the address of, in any of \p Cubins.
/// They are partial if some of that is missing, and else estimated.
llvm::Expected<std::vector<std::vector<Kernel>>>
readUnlinkedCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

/// For each kernel's symbol, the sorted symbols of the defined functions that
/// it is charged for. In a whole-program cubin those are its own copies, named
/// $KERNEL$FUNCTION.
llvm::Expected<llvm::StringMap<std::vector<std::string>>>
functionsReachedInCubins(llvm::ArrayRef<llvm::StringRef> Cubins);

} // namespace occ

#endif
