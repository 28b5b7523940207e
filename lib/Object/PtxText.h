// What PTX says about its kernels before ptxas has seen it.

#ifndef OCC_OBJECT_PTXTEXT_H
#define OCC_OBJECT_PTXTEXT_H

#include "Kernel/KernelFacts.h"

namespace occ {

struct PtxOutline {
  /// The values of .target and .version, such as "sm_80" and "8.8".
  std::string Target, Version;
  bool HasDebugInfo = false;
  /// Whether the PTX has a kernel from LLVM's OpenMP.
  bool IsOpenMP = false;
  /// The declarations of extern variables, each from its ".global" or ".const"
  /// to its semicolon.
  std::vector<std::string> ExternVariables;
  /// Each kernel has its source line, launch bounds and use of shared memory.
  FactList Kernels;
};

/// \p Arch is the chip to compile for, where that is not the PTX's own target.
PtxOutline outlinePtx(llvm::StringRef Text, llvm::StringRef Arch = "");

} // namespace occ

#endif
