// What is known of an image's kernels from outside the image's own tables.

#ifndef OCC_LOAD_IMAGECONTEXT_H
#define OCC_LOAD_IMAGECONTEXT_H

#include "Load/Inputs.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"
#include "Trial/Workers.h"

namespace occ {

/// Adds facts from the debug info, the enclosing file and the files beside it.
llvm::Error addContext(FactSet &Set, const DeviceImage &Image,
                       const Piece &From);

/// Finds the kernels of a finished AMD code object that use LDS though they
/// declare none, and adds to \p Set that their LDS is or may be dynamic.
void searchForLDS(FactSet &Set, llvm::StringRef Image, const Settings &S,
                  const Workers &Installed);

/// Has a worker explain the wanted kernels of \p Image, a finished code object
/// or cubin, and adds the result to \p Set. Returns the lines for --verbose.
std::vector<std::string> explainImage(FactSet &Set, llvm::StringRef Image,
                                      const InputOptions &Options,
                                      const Workers &Installed);

/// Gives each kernel without an explanation a hint that says why it has none.
void explainSilence(llvm::MutableArrayRef<Kernel> Kernels,
                    const llvm::StringSet<> &Records);

} // namespace occ

#endif
