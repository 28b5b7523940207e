// What an OpenMP region's IR shows of its directives.

#ifndef OCC_CODEGEN_DIRECTIVES_H
#define OCC_CODEGEN_DIRECTIVES_H

#include "CodeGen/ModuleFacts.h"

namespace llvm {
class Constant;
} // namespace llvm

namespace occ {

/// The settings in the kernel's global KERNEL_kernel_environment; null if it
/// has none.
const llvm::Constant *settingsOf(const llvm::Function &Kernel);

/// The minimum and maximum number of teams in the kernel's settings. Both are 0
/// for a teams construct without num_teams.
std::optional<std::pair<int32_t, int32_t>>
teamsOf(const llvm::Function &Kernel);

/// \p CallsRuntime says that the runtime has not been inlined yet. Only then
/// does the kernel show whether it has a parallel construct.
Structure structureOf(const llvm::Function &Kernel, ReferenceGraph &Graph,
                      bool CallsRuntime);

} // namespace occ

#endif
