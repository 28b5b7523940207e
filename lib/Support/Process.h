// Running another program from inside someone else's process.

#ifndef OCC_SUPPORT_PROCESS_H
#define OCC_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace occ {

/// Closes its file. It is negative if that could not be opened.
class Descriptor {
  int Number;

public:
  explicit Descriptor(int Number) : Number(Number) {}
  ~Descriptor();
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  int get() const { return Number; }
};

/// A file that lives in memory and has no name.
Descriptor memoryFile();

/// From the start, wherever the file's position is.
std::string contentsOf(int File);

struct ProcessResult {
  /// The exit status, or the negated number of the signal that ended it.
  int Status = 0;
  std::string Output;
  std::string Errors;
};

/// Runs Command[0], which is a path, with \p Input on its standard input. It
/// uses no file on disk and no signal handler, and is safe in any thread.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> Command,
                                         llvm::ArrayRef<llvm::StringRef> Input);

} // namespace occ

#endif
