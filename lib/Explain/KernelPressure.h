// From the pressure in each function to a kernel's account of its registers.

#ifndef OCC_EXPLAIN_KERNELPRESSURE_H
#define OCC_EXPLAIN_KERNELPRESSURE_H

#include "Explain/Pressure.h"
#include "Kernel/Kernel.h"

namespace occ {

struct ReachedFunction {
  llvm::StringRef Symbol;
  const FunctionPressure *Pressure;
};

/// Fills in the register accounts and the spill sites of \p E. \p Reached has
/// the kernel's own function first, and then its callees.
void explainRegisters(const Kernel &K, llvm::ArrayRef<ReachedFunction> Reached,
                      Explanation &E);

} // namespace occ

#endif
