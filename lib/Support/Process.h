// Runs another program without disturbing the caller, which may be a compiler.

#ifndef OCC_SUPPORT_PROCESS_H
#define OCC_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace occ {

/// Owns and closes a file descriptor, which is negative if the open failed.
class Descriptor {
  int Number;

public:
  explicit Descriptor(int Number) : Number(Number) {}
  ~Descriptor();
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  int get() const { return Number; }
};

/// Creates a file that lives in memory and has no path.
Descriptor memoryFile();

/// Reads the whole file, whatever its current position.
std::string contentsOf(int File);

struct ProcessResult {
  /// The exit status, or minus the number of the signal that ended the process.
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
