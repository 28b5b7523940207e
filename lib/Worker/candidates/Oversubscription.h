// Changes IR as flang's two flags for oversubscription would have. From LLVM 22
// on, they let each thread of a combined loop run one iteration and no loop.

#ifndef OCC_WORKER_CANDIDATES_OVERSUBSCRIPTION_H
#define OCC_WORKER_CANDIDATES_OVERSUBSCRIPTION_H

#include "llvm/IR/Module.h"

namespace occ {

bool canOversubscribe(const llvm::Function &Kernel);

/// Changes each kernel for which canOversubscribe() is true.
void oversubscribe(llvm::Module &M);

} // namespace occ

#endif
