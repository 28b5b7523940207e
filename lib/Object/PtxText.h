// What PTX says about its kernels before ptxas has seen it.

#ifndef OCC_OBJECT_PTXTEXT_H
#define OCC_OBJECT_PTXTEXT_H

#include "Record/Kernel.h"

namespace occ {

struct PtxOutline {
  /// "sm_80" and "8.8".
  std::string Target, Version;
  bool HasDebugInfo = false;
  bool HasLines = false;
  /// With the symbol, the launch bounds and the static shared memory that the
  /// kernel refers to. Their basis is unknown.
  std::vector<Kernel> Kernels;
};

PtxOutline outlinePtx(llvm::StringRef Text);

} // namespace occ

#endif
