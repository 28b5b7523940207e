// Cuts a module into small ones, each with one kernel and what that kernel
// leads to. A trial for one kernel then takes no longer in a large file.

#ifndef OCC_WORKER_CANDIDATES_KERNELSLICES_H
#define OCC_WORKER_CANDIDATES_KERNELSLICES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// Calls \p Use with the index of each of \p Kernels, in order, and with the
/// bitcode of its slice. \p Whole has been read from \p Bitcode, and defines
/// them.
void forEachSlice(llvm::StringRef Bitcode, const llvm::Module &Whole,
                  llvm::ArrayRef<llvm::StringRef> Kernels,
                  llvm::function_ref<void(size_t, llvm::StringRef)> Use);

} // namespace occ

#endif
