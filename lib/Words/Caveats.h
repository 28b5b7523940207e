// The clauses that say how a kernel's numbers may be wrong.

#ifndef OCC_WORDS_CAVEATS_H
#define OCC_WORDS_CAVEATS_H

#include "Kernel/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// The clause for a remark, and for `notes` in a record.
std::string doubtText(const Doubt &D, const Kernel &K);
std::vector<std::string> doubtTexts(const Kernel &K);

/// Every clause that says how the kernel's numbers may be wrong.
std::vector<std::string> caveats(const Kernel &K);

/// Returns why the kernel cannot launch or has no number, its caveats, its
/// failing launches and its causes, in that order.
std::vector<std::string> kernelNotes(const Kernel &K);

} // namespace occ

#endif
