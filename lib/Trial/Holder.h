// Carries a message from a compile's device job to its host job.
//
// The driver starts the host job only after the device job has ended, and that
// job may fail before it loads the plugin. So a worker holds the message in
// between, behind a socket that has no file. If the driver ends first, the
// worker prints a text in its place.

#ifndef OCC_TRIAL_HOLDER_H
#define OCC_TRIAL_HOLDER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace occ {

inline constexpr llvm::StringLiteral HoldFlag = "--hold";

/// For the job that this process's parent starts later for the same \p Source.
/// Returns whether \p Worker now holds the message.
bool leaveWithHolder(llvm::StringRef Worker, llvm::StringRef Source,
                     llvm::StringRef Message, llvm::StringRef Otherwise);

/// Calls \p Use with each message for \p Source, in the order in which they
/// were left.
void collectFromHolders(llvm::StringRef Source,
                        llvm::function_ref<void(llvm::StringRef)> Use);

/// The worker's side. Returns its exit status.
int runHolder(llvm::StringRef DriverProcess);

} // namespace occ

#endif
