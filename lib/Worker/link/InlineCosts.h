// Listens to the inliner, to learn which threshold would take in a region's
// body.

#ifndef OCC_WORKER_LINK_INLINECOSTS_H
#define OCC_WORKER_LINK_INLINECOSTS_H

#include "Hardware/Resources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DiagnosticHandler.h"

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace occ {

class InlineCosts {
  /// By callee: how far its cost was over the threshold.
  llvm::StringMap<uint64_t> Excess;

public:
  /// For the context in which the link is optimized.
  std::unique_ptr<llvm::DiagnosticHandler> listener();

  /// For the bodies that \p Kernel still calls, rounded up. Absent if it calls
  /// none, or none that was refused for its cost. \p Options are the -mllvm
  /// options in force.
  Count thresholdFor(const llvm::Function &Kernel,
                     const llvm::TargetMachine &TM,
                     llvm::ArrayRef<std::string> Options) const;
};

} // namespace occ

#endif
