// Runs a child process, forwards signals to it, and can exit as the child did.

#ifndef OCC_COMMAND_CHILDPROCESS_H
#define OCC_COMMAND_CHILDPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace occ {

struct ChildOutcome {
  /// The status as waitpid gives it.
  int Status = 0;
  /// The last signal that asked this process to stop while the child ran, or 0.
  int Interruption = 0;
};

/// Runs \p Body in a fork of this process, which must have only one thread. The
/// child inherits descriptors and signal dispositions, gets the signals that
/// are sent to its parent, and dies with its parent.
llvm::Expected<ChildOutcome> runInChild(llvm::function_ref<int()> Body);

/// Ends this process so that its parent sees \p Signal.
[[noreturn]] void dieBy(int Signal);

/// Turns this process into \p Command. It returns only if that fails, with the
/// status that a shell would give.
int execute(llvm::ArrayRef<std::string> Command);

} // namespace occ

#endif
