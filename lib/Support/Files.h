// Helpers for whole files, for paths, and for messages on standard error.

#ifndef OCC_SUPPORT_FILES_H
#define OCC_SUPPORT_FILES_H

#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace occ {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(const llvm::Twine &Path);

/// Both return a hash in hex. digestOfFile gives "" if it cannot read the file.
std::string digestOfFile(const llvm::Twine &Path);
std::string digestOfBytes(llvm::StringRef Bytes);

/// Returns the modification time, or the epoch if the file does not exist.
llvm::sys::TimePoint<> timeOfFile(const llvm::Twine &Path);

/// Writes all of \p Data. Unlike raw_fd_ostream, a failure is never fatal.
std::error_code writeAll(int Descriptor, llvm::StringRef Data);

/// Writes to standard error, unless the process was started without one:
/// descriptor 2 may then be the compiler's output file.
void writeToStandardError(llvm::StringRef Text);

/// Makes later messages shell comments. Call it when trial steps are printed,
/// because users pass every line that starts with "occ-remarks: " to a shell.
void makeMessagesComments();

/// The prefix of a message that is not about a source line: "occ-remarks: ", or
/// "occ-remarks: # " after makeMessagesComments().
llvm::StringRef ownPrefix();

/// Writes ownPrefix() and printable(\p Line) as a line on standard error.
void printOwnLine(llvm::StringRef Line);

/// Like printOwnLine, but adds no "# ": a trial's step is already shell text.
void printStep(llvm::StringRef Line);

/// Replaces the file's contents in one step. A failure leaves the old file.
llvm::Error replaceFile(const llvm::Twine &Path, llvm::StringRef Data);

/// Returns \p Path as an absolute path without "." and "..". A relative path
/// starts at \p Base, or at the working directory.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base = "");

/// \p Path with a leading "~" replaced by the home folder.
std::string withHomeFolder(llvm::StringRef Path);

/// \p Path with all links resolved; empty if there is no such file.
std::string realPath(const llvm::Twine &Path);

/// \p Stem without the dash and six random hex digits that end the name of a
/// compiler's temporary file: "flux-1f3a9c" gives "flux".
llvm::StringRef withoutRandomPart(llvm::StringRef Stem);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

} // namespace occ

#endif
