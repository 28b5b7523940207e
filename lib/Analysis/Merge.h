// Lists each kernel once, however many inputs hold it. See docs/inputs.md.

#ifndef OCC_ANALYSIS_MERGE_H
#define OCC_ANALYSIS_MERGE_H

#include "Kernel/KernelFacts.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

/// The identified kernels of one FactSet.
struct KernelList {
  std::vector<Kernel> Kernels;
  /// The file that it came from.
  std::string Input;
  FactSet::Place In = FactSet::Place::Standalone;
  /// The symbols of static kernels, where their spelling does not tell.
  llvm::StringSet<> Statics = {};
};

/// The best copy of each kernel, completed from the others, in source order and
/// with ids that are unique for each target. All files must be spelled from the
/// same folder, and byte-identical images given once.
std::vector<Kernel> mergeKernels(std::vector<KernelList> Lists);

} // namespace occ

#endif
