// Takes device code that is not final through the steps that remain.

#ifndef OCC_TRIAL_PLANNER_H
#define OCC_TRIAL_PLANNER_H

#include "Load/Inputs.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"
#include "Support/ProgressLine.h"

namespace occ {

/// IR, assembly, PTX or a relocatable cubin.
struct UnfinishedImage {
  DeviceImage Image;
  const Piece *From;
  /// Of its bytes.
  uint64_t Hash;
  /// Whether it is a file that the user named, and so must be device code.
  bool IsNamed;
  /// The result. A repeated image, or one that --arch rules out, gets none.
  std::vector<Kernel> Kernels;
};

/// Fills in each image's kernels, and adds errors and warnings to \p Messages.
void runTrials(llvm::MutableArrayRef<UnfinishedImage> Images,
               const InputOptions &Options, const ProgressLine &Progress,
               LoadedKernels &Messages);

} // namespace occ

#endif
