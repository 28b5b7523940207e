// What is in a function's stack frame, and what was moved from there to LDS.

#ifndef OCC_EXPLAIN_FRAME_H
#define OCC_EXPLAIN_FRAME_H

#include "Explain/IRNotes.h"

namespace llvm {
class Function;
class GlobalValue;
class MachineFunction;
} // namespace llvm

namespace occ {

struct FunctionFrame {
  uint64_t Bytes = 0;
  /// Variables and spills; the rest of Bytes is the frame's own.
  std::vector<MemoryPart> Parts;
  /// The arrays whose size is known only at run time.
  std::vector<CallSite> Dynamic;
};

FunctionFrame describeFrame(const llvm::MachineFunction &MF,
                            const IRNotes &Notes);

/// The private data that AMD's back end has moved into LDS, for a kernel that
/// leads to \p Reached.
std::vector<MemoryPart>
describePromoted(const llvm::Function &Kernel,
                 llvm::ArrayRef<const llvm::GlobalValue *> Reached);

} // namespace occ

#endif
