// Explains the kernels of the inputs that need no trial.

#ifndef OCC_LOAD_EXPLANATIONS_H
#define OCC_LOAD_EXPLANATIONS_H

#include "Load/Inputs.h"
#include "Trial/Workers.h"

namespace occ {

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
