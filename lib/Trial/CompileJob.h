// Takes IR through the steps that remain until registers are allocated.

#ifndef OCC_TRIAL_COMPILEJOB_H
#define OCC_TRIAL_COMPILEJOB_H

#include "Trial/Progress.h"

namespace occ {

llvm::Error runCompile(Progress &P);

} // namespace occ

#endif
