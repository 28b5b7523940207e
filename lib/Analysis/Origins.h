// Finds a kernel's language, programming model and compiler.

#ifndef OCC_ANALYSIS_ORIGINS_H
#define OCC_ANALYSIS_ORIGINS_H

#include "Kernel/Kernel.h"

namespace occ {

/// The only place that guesses an origin. It completes K.Origin, which holds
/// what the sources of facts stated, from the symbol, the compiler's name and
/// the file.
Origin findOrigin(const Kernel &K);

} // namespace occ

#endif
