// The files behind the paths that a user names.

#ifndef OCC_LOAD_INPUTFILES_H
#define OCC_LOAD_INPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace occ {

struct InputFile {
  std::string Path;
  /// False for a file that was only found in a folder.
  bool IsNamed;
};

struct InputListing {
  /// Each file is listed once. A folder's files are sorted by path.
  std::vector<InputFile> Files;
  /// The source files met in folders; they are not among Files.
  std::vector<std::string> Sources;
  std::vector<std::string> Errors;
};

/// A file or folder in \p PassOver is skipped when it is met in a folder, but
/// not when \p Paths names it.
InputListing listInputs(llvm::ArrayRef<std::string> Paths,
                        llvm::ArrayRef<std::string> PassOver);

/// Reads only regular files, because a device may never end. With \p AllowPipe
/// it also takes a pipe, and "-" for standard input. An error names the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readInput(llvm::StringRef Path, bool AllowPipe);

} // namespace occ

#endif
