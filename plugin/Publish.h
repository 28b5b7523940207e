// Turns what the plugin has found into remarks and a record.

#ifndef OCC_PLUGIN_PUBLISH_H
#define OCC_PLUGIN_PUBLISH_H

#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// \p Problem is what went wrong on the way to the facts, if anything did. With
/// \p HandsOver, it is left to the host job to print the remarks.
void publish(const llvm::Module &M, Parcel P, llvm::StringRef Problem,
             const Settings &S, bool HandsOver);

/// For what a device job has handed over. It replaces that job's record.
void publishInHostJob(const llvm::Module &Host, const Parcel &P,
                      const Settings &S);

/// For a device module without kernels: empties the record that it once had.
void publishNothing(const llvm::Module &M);

} // namespace occ

#endif
