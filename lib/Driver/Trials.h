// Takes device code that is not final through the steps that remain.

#ifndef OCC_DRIVER_TRIALS_H
#define OCC_DRIVER_TRIALS_H

#include "Driver/Inputs.h"
#include "Driver/Meter.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"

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
               const InputOptions &Options, const Meter &Progress,
               LoadedKernels &Messages);

} // namespace occ

#endif
