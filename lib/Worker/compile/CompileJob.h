// Takes IR through the steps that remain until registers are allocated.

#ifndef OCC_WORKER_COMPILE_COMPILEJOB_H
#define OCC_WORKER_COMPILE_COMPILEJOB_H

#include "Worker/JobContext.h"

namespace occ {

llvm::Error runCompile(JobContext &P);

} // namespace occ

#endif
