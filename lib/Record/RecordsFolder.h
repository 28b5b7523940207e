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

/// Whether \p Path is named as the records of compiles and links are.
bool isRecordName(llvm::StringRef Path);
/// Absent if the file cannot be read as a record.
std::optional<Record> recordIn(const std::string &Path);

void forEachRecordOf(llvm::StringRef Folder, const RecordKey &Key,
                     llvm::function_ref<void(const Record &)> Visit);

/// Calls \p Change for each record of this step, and saves the result. A record
/// for which it returns false is removed.
llvm::Error changeRecordFiles(llvm::StringRef Folder, const RecordKey &Key,
                              llvm::function_ref<bool(Record &)> Change);

llvm::Error removeRecordFile(llvm::StringRef Folder, const RecordKey &Key,
                             llvm::StringRef Arch);
/// For all targets.
llvm::Error removeRecordFiles(llvm::StringRef Folder, const RecordKey &Key);

/// Passes over the files that cannot be read.
void forEachCompileRecord(
    llvm::StringRef Folder,
    llvm::function_ref<void(Record &, llvm::StringRef Path)> Visit);

/// Of one code object's kernels and their resources. Stripping the file does
/// not change it.
std::string hashOfKernels(const FactList &Kernels);

} // namespace occ

#endif
