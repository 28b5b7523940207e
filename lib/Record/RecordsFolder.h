// The folder that OCC_REMARKS_RECORDS names.

#ifndef OCC_RECORD_RECORDSFOLDER_H
#define OCC_RECORD_RECORDSFOLDER_H

#include "Record/KernelFacts.h"
#include "Record/RecordFormat.h"

namespace occ {

/// Decides the names of a step's records. A step with the same key replaces
/// them.
struct RecordKey {
  /// The source that was compiled, as the compiler was given it; empty for a
  /// link.
  std::string Source;
  /// The file that the step writes; empty if none was named.
  std::string Output;
  /// "compile" or "link".
  std::string Stage;
  /// Where Output is a driver's temporary file: the file that the user asked
  /// for.
  std::string Program = {};
};

/// Replaces the record for \p Arch in one step. It makes \p Folder if need be.
llvm::Error writeRecordFile(llvm::StringRef Folder, const RecordKey &Key,
                            llvm::StringRef Arch,
                            llvm::ArrayRef<Kernel> Kernels,
                            const BuildStep &Step);

/// For a step that sees all its targets at once. It writes a record for each
/// target of \p Kernels, and empties those of the targets that have no kernel
/// any more. If something could not be read, \p Unread says what, and the
/// emptied records are marked as incomplete.
llvm::Error writeRecordFiles(llvm::StringRef Folder, const RecordKey &Key,
                             llvm::ArrayRef<Kernel> Kernels,
                             const BuildStep &Step,
                             llvm::StringRef Unread = "");

llvm::Error removeRecordFile(llvm::StringRef Folder, const RecordKey &Key,
                             llvm::StringRef Arch);
/// For all targets.
llvm::Error removeRecordFiles(llvm::StringRef Folder, const RecordKey &Key);

/// Passes over the files that cannot be read.
void forEachCompileRecord(llvm::StringRef Folder,
                          llvm::function_ref<void(Record &)> Visit);

/// Of one code object's kernels and their resources. Stripping the file does
/// not change it.
std::string hashOfKernels(const FactList &Kernels);

} // namespace occ

#endif
