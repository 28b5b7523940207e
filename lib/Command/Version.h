// The version of occ-remarks, and the builds of it that are installed.

#ifndef OCC_COMMAND_VERSION_H
#define OCC_COMMAND_VERSION_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace occ {

llvm::StringRef releaseVersion();

/// The output of --version, with the LLVM builds in the command's prefix.
std::string versionText();

} // namespace occ

#endif
