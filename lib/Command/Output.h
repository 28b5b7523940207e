// Where the command's results and messages go.

#ifndef OCC_COMMAND_OUTPUT_H
#define OCC_COMMAND_OUTPUT_H

#include "Views/Grid.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Writes to standard output if \p Path is "-". A regular file gets all of
/// \p Data or stays as it was.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Data);

/// Whether writeOutput would replace an existing file.
bool wouldReplace(llvm::StringRef Path);

/// The width and colour that suit what writeOutput sends to \p Path.
Screen screenOf(llvm::StringRef Path);

/// Writes "PLACE: KIND: MESSAGE" to stderr. An empty PLACE is "occ-remarks".
void printMessage(llvm::StringRef Place, llvm::StringRef Kind,
                  llvm::StringRef Message);

/// Writes "occ-remarks: KIND: MESSAGE" to standard error, one write per line.
void printMessages(llvm::StringRef Kind, llvm::ArrayRef<std::string> Messages);

/// One error that main prints as a line for each message; success if none.
llvm::Error failures(llvm::ArrayRef<std::string> Messages);

} // namespace occ

#endif
