// The folder that OCC_REMARKS_RECORDS names.

#ifndef OCC_RECORD_RECORDSFOLDER_H
#define OCC_RECORD_RECORDSFOLDER_H

#include "Kernel/Record.h"
#include "llvm/Support/Error.h"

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

std::string recordPath(llvm::StringRef Folder, const RecordKey &Key,
                       llvm::StringRef Arch);

/// The targets for which \p Folder has a record of this step, as file names
/// spell them.
std::vector<std::string> recordedTargets(llvm::StringRef Folder,
                                         const RecordKey &Key);

/// Whether \p Path is named as the records of compiles and links are.
bool isRecordName(llvm::StringRef Path);
/// Absent if the file cannot be read as a record.
std::optional<Record> recordIn(const std::string &Path);

void forEachRecordOf(llvm::StringRef Folder, const RecordKey &Key,
                     llvm::function_ref<void(const Record &)> Visit);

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
