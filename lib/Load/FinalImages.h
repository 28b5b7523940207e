// The kernels of a file's code objects and cubins, without any trial.

#ifndef OCC_LOAD_FINALIMAGES_H
#define OCC_LOAD_FINALIMAGES_H

#include "Kernel/KernelFacts.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"

namespace occ {

/// Whether \p Image is a code object, or a cubin that needs no link.
bool isFinal(const DeviceImage &Image);
llvm::Expected<FactList> readFinal(const DeviceImage &Image);

/// Calls \p Visit with the facts of each final image, until it returns false.
/// Skips images that cannot be read or that have no kernels.
void forEachFinalImage(llvm::ArrayRef<Piece> Pieces,
                       llvm::function_ref<bool(const FactList &)> Visit);

} // namespace occ

#endif
