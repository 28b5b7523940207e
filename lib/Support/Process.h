// Running another program from inside someone else's process.

#ifndef OCC_SUPPORT_PROCESS_H
#define OCC_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace occ {

struct ProcessResult {
  /// Empty after exit status 0; else "exited with status 1" or the like.
  std::string Failure;
  std::string Output;
  std::string Errors;
};

/// Runs Command[0], which is a path, with \p Input on its standard input. It
/// uses no file on disk and no signal handler, and is safe in any thread.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> Command,
                                         llvm::ArrayRef<llvm::StringRef> Input);

/// ProcessResult::Failure for a status from waitpid.
std::string describeWaitStatus(int Status);

/// A file that lives in memory and has no name.
class MemoryFile {
  int Descriptor;

public:
  MemoryFile();
  ~MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;

  /// Negative if the file could not be made.
  int descriptor() const { return Descriptor; }
  std::string contents() const;
};

} // namespace occ

#endif
