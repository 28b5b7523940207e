// The remark: one line per kernel and target.

#ifndef OCC_VIEWS_REMARK_H
#define OCC_VIEWS_REMARK_H

#include "Record/Kernel.h"

namespace occ {

/// "euler::flux on gfx90a: occupancy 50% ...", safe to print.
std::string remarkMessage(const Kernel &K);

/// "FILE:LINE: remark: MESSAGE", then any explanation's notes, each line ended.
std::string remarkLines(const Kernel &K);

/// \p K without the reason why it has no numbers, for a caller that prints that
/// once for the whole file.
Kernel withoutFailure(Kernel K);

} // namespace occ

#endif
