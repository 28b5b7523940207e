// Reading and writing whole files.

#ifndef OCC_SUPPORT_FILES_H
#define OCC_SUPPORT_FILES_H

#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace occ {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(const llvm::Twine &Path);

/// Tells whether a file has changed. It is empty if the file cannot be read.
std::string digestOfFile(const llvm::Twine &Path);
std::string digestOfBytes(llvm::StringRef Bytes);

/// The earliest time there is, if the file is not there.
llvm::sys::TimePoint<> timeOfFile(const llvm::Twine &Path);

/// Writes all of \p Data. Unlike raw_fd_ostream, a failure is never fatal.
std::error_code writeAll(int Descriptor, llvm::StringRef Data);

/// Writes to standard error, unless the process was started without one:
/// descriptor 2 may then be the compiler's output file.
void writeToStandardError(llvm::StringRef Text);

/// Call this once the steps of trials are asked for. Users give all lines that
/// start with "occ-remarks: " to a shell, so messages must then be comments.
void makeMessagesComments();

/// What starts a message that has no place in a source: "occ-remarks: ".
llvm::StringRef ownPrefix();

/// Writes a message to standard error, with \p Line made safe to print.
void printOwnLine(llvm::StringRef Line);

/// The same for a step of a trial, which is a command or a comment already.
void printStep(llvm::StringRef Line);

/// Gives \p Path the new content, or leaves it as it was.
llvm::Error replaceFile(const llvm::Twine &Path, llvm::StringRef Data);

/// \p Path from \p Base, or from the working directory, without "." and "..".
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Base = "");

/// \p Path with a leading "~" replaced by the home folder.
std::string withHomeFolder(llvm::StringRef Path);

/// \p Path with all links resolved; empty if there is no such file.
std::string realPath(const llvm::Twine &Path);

/// \p Stem without the six random digits that end a compiler's temporary file,
/// as in "flux-1f3a9c".
llvm::StringRef withoutRandomPart(llvm::StringRef Stem);

/// \p Text without a UTF-8 byte order mark.
llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

} // namespace occ

#endif
