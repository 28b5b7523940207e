// The column of kernels' names in a table.

#ifndef OCC_VIEWS_NAMECOLUMN_H
#define OCC_VIEWS_NAMECOLUMN_H

#include "Kernel/Kernel.h"
#include "Views/Grid.h"

namespace occ {

/// Shortens the names in \p G to fit the screen. Row I is for Kernels[I].
void fitNames(Grid &G, llvm::ArrayRef<const Kernel *> Kernels,
              const Screen &On);

} // namespace occ

#endif
