// A kernel's values in the short form that fits a table's cell.

#ifndef OCC_REPORT_CELLS_H
#define OCC_REPORT_CELLS_H

#include "Model/Record.h"
#include "llvm/ADT/ArrayRef.h"

namespace occ {

/// The number, or "?".
std::string countCell(Count Value);

/// "50%", "<=50%", "unknown", "cannot launch".
std::string occupancyCell(const Kernel &K);

/// "VGPRs and LDS"; "-" if nothing limits, and "?" if it is not known.
std::string limiterCell(const Kernel &K);

/// "96 VGPRs: 62.5%"; empty if there is no next level.
std::string nextCell(const Kernel &K);

/// Static and dynamic together; "4096+" if the dynamic part is not known.
std::string sharedCell(const Kernel &K);

/// "64+" if the stack can grow.
std::string scratchCell(const Kernel &K);

struct SpillCount {
  /// Spilled registers and, in callees, spill stores. NVIDIA's bytes count as
  /// one for every four that are stored. Absent if nothing is known.
  Count Known;
  /// Whether callees may spill more than Known holds.
  bool MayBeMore = false;
};

SpillCount spillCount(const Resources &R);

/// "36", "0+", "?".
std::string spillsCell(const Kernel &K);

/// The caveats, after the reason why a kernel cannot launch or has no number.
std::vector<std::string> kernelNotes(const Kernel &K);

/// Lower is worse: no launch, then unknown, then by occupancy.
double occupancyRank(const Kernel &K);

/// By rank, then by spills and scratch, and otherwise in the order given.
std::vector<const Kernel *> worstFirst(llvm::ArrayRef<Kernel> Kernels);

/// "12 kernels (8 final, 4 predicted)".
std::string kernelsSummary(llvm::ArrayRef<Kernel> Kernels);

} // namespace occ

#endif
