// A cause in words, with the next thing to do.

#ifndef OCC_VIEWS_CAUSETEXT_H
#define OCC_VIEWS_CAUSETEXT_H

#include "Record/Kernel.h"

namespace occ {

/// \p K has an occupancy.
std::string causeText(CauseKind Kind, const Kernel &K);

/// \p Units is the number of CUs, WGPs or SMs that \p Product has.
std::string smallGridText(const Kernel &K, llvm::StringRef Product,
                          unsigned Units);

std::string agprSpillsText(const Kernel &K, unsigned WavesWithout);
std::string staleAdviceText(const Kernel &K);

} // namespace occ

#endif
