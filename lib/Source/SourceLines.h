// Reads source lines, and finds facts in a Fortran line that debug info omits.

#ifndef OCC_SOURCE_SOURCELINES_H
#define OCC_SOURCE_SOURCELINES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace occ {

/// Returns no lines if \p Path is not a readable file.
std::vector<std::string> linesOfFile(llvm::StringRef Path);

/// "(nz)" if line \p Number, from 1, gives \p Name that shape; else empty.
std::string declaredShape(llvm::ArrayRef<std::string> Lines, unsigned Number,
                          llvm::StringRef Name);

/// "left" if line \p Number is one statement such as left(s) = ...; else empty.
std::string assignedVariable(llvm::ArrayRef<std::string> Lines,
                             unsigned Number);

} // namespace occ

#endif
