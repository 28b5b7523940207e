// Merges bitcode as lld does for a device image.

#ifndef OCC_WORKER_LINK_DEVICELINK_H
#define OCC_WORKER_LINK_DEVICELINK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

struct LinkInputs {
  std::vector<llvm::StringRef> Modules;
  /// Like an archive's members, these modules are linked only if needed.
  std::vector<llvm::StringRef> Library;
  /// The symbols that machine code outside this link uses, and that it defines.
  std::vector<std::string> UsedOutside, DefinedOutside;
};

/// Resolves symbols, merges and internalizes, and hands the result to \p Use.
llvm::Error linkDeviceCode(const LinkInputs &Inputs,
                           llvm::function_ref<llvm::Error(llvm::Module &)> Use);

} // namespace occ

#endif
