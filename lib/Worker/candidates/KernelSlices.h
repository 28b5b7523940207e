// Cuts a module into slices, each with one kernel and all that it reaches. The
// time of a trial for one kernel then does not grow with the file's size.

#ifndef OCC_WORKER_CANDIDATES_KERNELSLICES_H
#define OCC_WORKER_CANDIDATES_KERNELSLICES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// Calls \p Use with the index and the slice's bitcode of each of \p Kernels,
/// in order. \p Whole is \p Bitcode parsed, and must define all the kernels.
void forEachSlice(llvm::StringRef Bitcode, const llvm::Module &Whole,
                  llvm::ArrayRef<llvm::StringRef> Kernels,
                  llvm::function_ref<void(size_t, llvm::StringRef)> Use);

} // namespace occ

#endif
