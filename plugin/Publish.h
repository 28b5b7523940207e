// Turns what the plugin has found into remarks and a record.

#ifndef OCC_PLUGIN_PUBLISH_H
#define OCC_PLUGIN_PUBLISH_H

#include "Config/Settings.h"
#include "Record/KernelFacts.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// \p Problem is what went wrong on the way to \p Facts, if anything did.
void publish(const llvm::Module &M, const FactSet &Facts,
             llvm::StringRef Problem, const Settings &S);

/// For a device module without kernels: empties the record that it once had.
void publishNothing(const llvm::Module &M);

} // namespace occ

#endif
