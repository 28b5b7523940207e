// Turns AMD assembly into a code object, so that its totals have the same
// source as all others. The text alone has register counts as formulas.

#ifndef OCC_WORKER_AMD_ASSEMBLER_H
#define OCC_WORKER_AMD_ASSEMBLER_H

#include "llvm/Support/Error.h"

namespace occ {

struct Assembled {
  std::string Object;
  /// False if they were too new for this LLVM. The totals are right even so.
  bool HasInstructions = true;
};

/// \p DefaultArch serves for text that names no target.
llvm::Expected<Assembled> assembleAmd(llvm::StringRef Text,
                                      llvm::StringRef DefaultArch);

} // namespace occ

#endif
