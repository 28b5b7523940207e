// Turns AMD assembly into a code object, so that the usual reader can give its
// totals. The assembly text has the register counts only as formulas.

#ifndef OCC_WORKER_ASSEMBLY_ASSEMBLER_H
#define OCC_WORKER_ASSEMBLY_ASSEMBLER_H

#include "Worker/JobContext.h"

namespace occ {

llvm::Error runAssembly(JobContext &P);

} // namespace occ

#endif
