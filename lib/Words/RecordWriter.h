// Writes records, which hold a kernel's values and the sentences about them.

#ifndef OCC_WORDS_RECORDWRITER_H
#define OCC_WORDS_RECORDWRITER_H

#include "Record/RecordsFolder.h"
#include "llvm/Support/JSON.h"

namespace occ {

/// Writes \p Kernels in the order given.
void writeRecord(llvm::raw_ostream &OS, llvm::ArrayRef<Kernel> Kernels,
                 const BuildStep &Step = {});

/// The same for kernels that are made one at a time. \p WriteAll calls
/// writeKernel() for each.
void writeRecordWith(llvm::raw_ostream &OS,
                     llvm::function_ref<void(llvm::json::OStream &)> WriteAll,
                     const BuildStep &Step = {});

/// Writes one kernel as an object.
void writeKernel(llvm::json::OStream &J, const Kernel &K);

/// \p Text as a JSON string, even if it is not valid UTF-8.
llvm::json::Value jsonText(llvm::StringRef Text);

/// Replaces the file in one step. It makes the folder if need be.
llvm::Error writeRecordFile(const std::string &Path,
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

/// Calls \p Change for each record of this step, and saves the result. A record
/// for which it returns false is removed.
llvm::Error changeRecordFiles(llvm::StringRef Folder, const RecordKey &Key,
                              llvm::function_ref<bool(Record &)> Change);

} // namespace occ

#endif
