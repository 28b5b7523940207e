// The only place that knows how other releases wrote records, and what a record
// that was written by hand may lack. All other code sees the current form.

#ifndef OCC_RECORD_MIGRATION_H
#define OCC_RECORD_MIGRATION_H

#include "Kernel/Mapping.h"

namespace occ {

Kernel migrate(RecordedKernel K);

/// Makes the names and ids that a record lacks from its symbols.
void fillInIdentities(llvm::MutableArrayRef<Kernel> Kernels);

} // namespace occ

#endif
