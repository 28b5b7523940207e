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
  /// The variables and spills. The rest of Bytes is the frame's overhead.
  std::vector<MemoryPart> Parts;
  /// The arrays whose size is known only at run time.
  std::vector<CallSite> Dynamic;
};

FunctionFrame describeFrame(const llvm::MachineFunction &MF,
                            const IRNotes &Notes);

/// The private data of \p Kernel that AMD's back end has moved into LDS.
/// \p Reached has the globals that the kernel reaches.
std::vector<MemoryPart>
describePromoted(const llvm::Function &Kernel,
                 llvm::ArrayRef<const llvm::GlobalValue *> Reached);

} // namespace occ

#endif
