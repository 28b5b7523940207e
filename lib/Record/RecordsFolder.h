// The folder that OCC_REMARKS_RECORDS names.

#ifndef OCC_RECORD_RECORDSFOLDER_H
#define OCC_RECORD_RECORDSFOLDER_H

#include "Kernel/Record.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Decides the file names of a build step's records. A later step with the same
/// key replaces those records.
struct RecordKey {
  /// The source file, as the compiler was given it; empty for a link.
  std::string Source;
  /// The file that the step writes; empty if none was named.
  std::string Output;
  /// "compile" or "link".
  std::string Stage;
  /// The file that the user asked for, if Output is a temporary file of the
  /// compiler driver.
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
/// Returns nothing if the file cannot be read as a record.
std::optional<Record> recordIn(const std::string &Path);

void forEachRecordOf(llvm::StringRef Folder, const RecordKey &Key,
                     llvm::function_ref<void(const Record &)> Visit);

llvm::Error removeRecordFile(llvm::StringRef Folder, const RecordKey &Key,
                             llvm::StringRef Arch);
llvm::Error removeRecordFiles(llvm::StringRef Folder, const RecordKey &Key);

/// Visits each record of a compile under \p Folder, but skips unreadable ones.
void forEachCompileRecord(
    llvm::StringRef Folder,
    llvm::function_ref<void(Record &, llvm::StringRef Path)> Visit);

/// Hashes the symbols and resources of one code object's kernels. Stripping the
/// file does not change the hash.
std::string hashOfKernels(const FactList &Kernels);

} // namespace occ

#endif
