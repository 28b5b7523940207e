// The worker's side of a job in progress.

#ifndef OCC_TRIAL_PROGRESS_H
#define OCC_TRIAL_PROGRESS_H

#include "Trial/Job.h"

namespace occ {

class Progress {
  std::string Folder;

public:
  const Job &J;
  JobResult Result;

  /// \p Folder is for temporary files. It is made when the first is needed.
  Progress(const Job &J, std::string Folder);

  /// Sends Result to the caller, in case that \p Step is the end of us, and
  /// gives the step its time limit.
  void begin(llvm::StringRef Step);

  /// The path for a temporary file called \p Name.
  llvm::Expected<std::string> temporary(const llvm::Twine &Name);

  /// Puts each of \p Kernels in the place of the one with the same symbol.
  /// Any other kernel was not emitted, and goes.
  void deliver(llvm::ArrayRef<Kernel> Kernels);
};

} // namespace occ

#endif
