// The folder that OCC_REMARKS_RECORDS names.

#ifndef OCC_RECORD_RECORDSFOLDER_H
#define OCC_RECORD_RECORDSFOLDER_H

#include "Record/RecordFormat.h"

namespace occ {

/// Decides a record's file name. A compile with the same key replaces the file.
struct RecordKey {
  /// The source that was compiled, as the compiler was given it; empty for a
  /// link.
  std::string Source;
  /// The file that the user asked for; empty if none was named.
  std::string Output;
  std::string Arch;
  /// "compile" or "link".
  std::string Stage;
};

/// Makes \p Folder if need be, and replaces the record in one step.
llvm::Error writeRecordFile(llvm::StringRef Folder, const RecordKey &Key,
                            llvm::ArrayRef<Kernel> Kernels);

} // namespace occ

#endif
