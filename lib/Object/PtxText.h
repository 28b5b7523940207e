// What PTX says about its kernels before ptxas has seen it.

#ifndef OCC_OBJECT_PTXTEXT_H
#define OCC_OBJECT_PTXTEXT_H

#include "Kernel/KernelFacts.h"

namespace occ {

struct PtxOutline {
  /// "sm_80" and "8.8".
  std::string Target, Version;
  bool HasDebugInfo = false;
  /// Whether it has a kernel from LLVM's OpenMP.
  bool IsOpenMP = false;
  /// Its global and constant variables from other files, each from its space to
  /// its semicolon.
  std::vector<std::string> ExternVariables;
  /// With the place, the launch bounds and the shared memory that each refers
  /// to.
  FactList Kernels;
};

/// \p Arch is the chip to compile for, where that is not the PTX's own target.
PtxOutline outlinePtx(llvm::StringRef Text, llvm::StringRef Arch = "");

} // namespace occ

#endif
