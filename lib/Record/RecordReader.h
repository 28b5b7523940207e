// Reads a record of any release.

#ifndef OCC_RECORD_RECORDREADER_H
#define OCC_RECORD_RECORDREADER_H

#include "Kernel/Record.h"
#include "llvm/Support/Error.h"

namespace occ {

/// Takes UTF-8, or UTF-16 with a byte order mark. A stored occupancy is kept as
/// it is. An error gives the place and the cause, but not the file's name.
llvm::Expected<Record> readRecord(llvm::StringRef Text);

} // namespace occ

#endif
