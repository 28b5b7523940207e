// A source's lines, and what one line of Fortran says where debug info leaves
// it out.

#ifndef OCC_SOURCE_SOURCELINES_H
#define OCC_SOURCE_SOURCELINES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace occ {

/// None if \p Path is no file that can be read.
std::vector<std::string> linesOfFile(llvm::StringRef Path);

/// "(nz)" if the line with this number declares \p Name(nz); else empty.
std::string declaredShape(llvm::ArrayRef<std::string> Lines, unsigned Number,
                          llvm::StringRef Name);

/// "left" if that line is one statement such as left(s) = ...; else empty.
std::string assignedVariable(llvm::ArrayRef<std::string> Lines,
                             unsigned Number);

} // namespace occ

#endif
