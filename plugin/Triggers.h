// The two moments at which kernels are reported: when a module is saved as IR,
// and when its code has been emitted.

#ifndef OCC_PLUGIN_TRIGGERS_H
#define OCC_PLUGIN_TRIGGERS_H

#include "CodeGen/CodeGenHook.h"
#include "Config/Settings.h"

namespace occ {

/// Reports on \p M from a trial of the remaining steps. \p OptLevel is that of
/// the pipeline that has just run.
void reportFromTrial(const llvm::Module &M, std::optional<unsigned> OptLevel,
                     const Settings &S);

/// Returns a listener that reports from the code that the compiler emits.
std::unique_ptr<CodeGenListener> watchCodeGeneration();

} // namespace occ

#endif
