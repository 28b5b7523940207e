// The worker's side of a job in progress.

#ifndef OCC_WORKER_JOBCONTEXT_H
#define OCC_WORKER_JOBCONTEXT_H

#include "Trial/Job.h"

namespace occ {

class JobContext {
  std::string Folder;

public:
  const Job &J;
  JobResult Result;

  /// \p Folder is for temporary files. It is made when the first is needed.
  JobContext(const Job &J, std::string Folder);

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
