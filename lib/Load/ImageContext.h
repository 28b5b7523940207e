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

/// Marks the kernels of a finished AMD code object that use LDS and declare
/// none.
void searchForLDS(FactSet &Set, llvm::StringRef Image, const Settings &S,
                  const Workers &Installed);

/// Has a worker explain the wanted kernels of \p Image, a finished code object
/// or cubin, and adds the result to its facts, \p Set. Returns the transcript.
std::vector<std::string> explainImage(FactSet &Set, llvm::StringRef Image,
                                      const InputOptions &Options,
                                      const Workers &Installed);

/// Gives each kernel that has no explanation a line that says why.
void explainSilence(llvm::MutableArrayRef<Kernel> Kernels,
                    const llvm::StringSet<> &Records);

} // namespace occ

#endif
