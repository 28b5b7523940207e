// What an OpenMP region's IR shows of its directives.

#ifndef OCC_CODEGEN_DIRECTIVES_H
#define OCC_CODEGEN_DIRECTIVES_H

#include "CodeGen/ModuleFacts.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace occ {

/// The structure of settings at the start of the OpenMP kernel's global
/// KERNEL_kernel_environment; null if the module has no such global.
const llvm::Constant *settingsOf(const llvm::Function &Kernel);

/// The minimum and maximum number of teams; absent if the kernel has no
/// settings. Both are 0 for teams without num_teams, and -1 without teams.
std::optional<std::pair<int32_t, int32_t>>
teamsOf(const llvm::Function &Kernel);

/// \p CallsRuntime says that the OpenMP runtime is not yet in the module. Only
/// then can the kernel's calls show whether it has a parallel construct.
Structure structureOf(const llvm::Function &Kernel, ReferenceGraph &Graph,
                      bool CallsRuntime);

} // namespace occ

#endif
