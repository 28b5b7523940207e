// Tells the files of the system, the compiler and the GPU toolkits by their
// paths.

#ifndef OCC_SOURCE_LIBRARYFILES_H
#define OCC_SOURCE_LIBRARYFILES_H

#include "llvm/ADT/StringRef.h"

namespace occ {

/// Whether the absolute \p Path is in a library's tree. A user can give a
/// folder the same name, so IRNotes::isLibrary has the last word.
bool isInLibraryTree(llvm::StringRef Path);

} // namespace occ

#endif
