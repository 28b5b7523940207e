// Carries a message from a compile's device job to its host job.
//
// The driver starts the host job only after the device job has ended, and the
// host job may fail before it loads the plugin. So a small program, the holder,
// keeps the message behind a socket that has no file, and can run a trial
// meanwhile. If the driver ends first, the holder stops the trial and prints
// HolderOrder::Otherwise.

#ifndef OCC_TRIAL_HOLDER_H
#define OCC_TRIAL_HOLDER_H

#include "Support/Process.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace occ {

inline constexpr llvm::StringLiteral HolderName = "occ-remarks-holder";

struct HolderOrder {
  /// The name under which the host job will ask for the message.
  llvm::StringRef Label;
  llvm::StringRef Message;
  /// The holder prints this text if no job takes the message.
  llvm::StringRef Otherwise;
  /// An encoded job that the holder starts at once; empty for none.
  llvm::StringRef Job = "";
};

/// Leaves a message for a job that this process's parent starts later. Returns
/// whether the program \p Holder has started and holds the message.
bool leaveWithHolder(llvm::StringRef Holder, const HolderOrder &Order);

/// Calls \p Use with each message under \p Label, in the order in which they
/// were left, and with the outcome of the holder's job, or null if none ran.
/// Waits for that job. Returns false if a holder's answer was cut short.
bool collectFromHolders(
    llvm::StringRef Label,
    llvm::function_ref<void(llvm::StringRef, const ProcessResult *)> Use);

} // namespace occ

#endif
