// With HIP's new driver, which is the default from LLVM 23 on, a linker that
// does not load the plugin generates the code. So the device job can only
// predict. But the host job's module holds the finished code.

#ifndef OCC_PLUGIN_EMBEDDEDCODE_H
#define OCC_PLUGIN_EMBEDDEDCODE_H

#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// Replaces the predictions in \p P with the numbers of the code in \p Host, if
/// that has code for the same chip.
void takeEmbeddedCode(const llvm::Module &Host, Parcel &P);

} // namespace occ

#endif
