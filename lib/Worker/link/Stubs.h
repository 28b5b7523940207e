// Stands in for the functions that are in other files.

#ifndef OCC_WORKER_LINK_STUBS_H
#define OCC_WORKER_LINK_STUBS_H

#include "llvm/ADT/StringSet.h"
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// Gives each of \p Names that \p M only declares the smallest body that keeps
/// its callers' work alive, and returns those names. An undefined function
/// would make the back end charge its callers for the module's worst function,
/// and would keep the OpenMP runtime's state alive in every other kernel.
std::vector<std::string> stubMissingFunctions(llvm::Module &M,
                                              const llvm::StringSet<> &Names);

} // namespace occ

#endif
