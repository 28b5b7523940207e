// Converts a MachineFunction to a Routine.

#ifndef OCC_EXPLAIN_MACHINEROUTINE_H
#define OCC_EXPLAIN_MACHINEROUTINE_H

#include "Explain/IRNotes.h"
#include "Explain/Routine.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace occ {

/// For AMD the registers are the allocated ones, for NVIDIA the virtual ones.
Routine routineOf(const llvm::MachineFunction &MF, const IRNotes &Notes);

} // namespace occ

#endif
