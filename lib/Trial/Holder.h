// Carries a message from a compile's device job to its host job.
//
// The driver starts the host job only after the device job has ended, and that
// job may fail before it loads the plugin. So a small program holds the message
// in between, behind a socket that has no file. It can run a trial meanwhile.
// If the driver ends first, it stops the trial and prints a text.

#ifndef OCC_TRIAL_HOLDER_H
#define OCC_TRIAL_HOLDER_H

#include "Support/Process.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace occ {

inline constexpr llvm::StringLiteral HolderName = "occ-remarks-holder";

struct HolderOrder {
  /// What the host job will ask for.
  llvm::StringRef Label;
  llvm::StringRef Message;
  /// To be printed if no job takes the message.
  llvm::StringRef Otherwise;
  /// An encoded job to be started now; empty for none.
  llvm::StringRef Job = "";
};

/// For a job that this process's parent starts later. Returns whether the
/// program \p Holder now holds the message.
bool leaveWithHolder(llvm::StringRef Holder, const HolderOrder &Order);

/// Calls \p Use with each message under \p Label, in the order in which they
/// were left, and with the outcome of its job if one was run. It waits for that
/// job. Returns false if a holder ended before it had answered.
bool collectFromHolders(
    llvm::StringRef Label,
    llvm::function_ref<void(llvm::StringRef, const ProcessResult *)> Use);

} // namespace occ

#endif
