// Turns AMD assembly into a code object, so that its totals have the same
// source as all others. The text alone has register counts as formulas.

#ifndef OCC_WORKER_ASSEMBLY_ASSEMBLER_H
#define OCC_WORKER_ASSEMBLY_ASSEMBLER_H

#include "Worker/JobContext.h"

namespace occ {

llvm::Error runAssembly(JobContext &P);

} // namespace occ

#endif
