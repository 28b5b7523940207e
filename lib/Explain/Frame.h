// What is in a function's stack frame, and where it spills.

#ifndef OCC_EXPLAIN_FRAME_H
#define OCC_EXPLAIN_FRAME_H

#include "Explain/IRNotes.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace occ {

struct FunctionFrame {
  uint64_t Bytes = 0;
  /// Variables and spills; the rest of Bytes is the frame's own.
  std::vector<MemoryPart> Parts;
  std::vector<SpillSite> Spills;
};

FunctionFrame describeFrame(const llvm::MachineFunction &MF,
                            const IRNotes &Notes);

} // namespace occ

#endif
