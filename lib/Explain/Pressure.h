// Where most vector registers are live in a function, and whose they are.

#ifndef OCC_EXPLAIN_PRESSURE_H
#define OCC_EXPLAIN_PRESSURE_H

#include "Explain/IRNotes.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace occ {

struct FunctionPressure {
  occ::Peak Peak;
  std::vector<Holder> Lines;
  unsigned Unattributed = 0;
  /// AMD: the number of the highest register in use, plus one. The function
  /// needs that many.
  unsigned Extent = 0;
  /// Of those, the ones that hold spilled SGPRs, and the ones never touched.
  unsigned ForSGPRSpills = 0, Untouched = 0;
};

FunctionPressure measurePressure(const llvm::MachineFunction &MF,
                                 const IRNotes &Notes);

} // namespace occ

#endif
