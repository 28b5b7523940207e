// Where an instruction comes from, in the user's own source.

#ifndef OCC_EXPLAIN_PLACES_H
#define OCC_EXPLAIN_PLACES_H

#include "Kernel/Explanation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

/// Whether the absolute \p Path is a file of the system, the compiler or a GPU
/// toolkit. \p UserFolders hold the sources that define kernels.
bool isLibraryFile(llvm::StringRef Path, const llvm::StringSet<> &UserFolders);

/// A line of a function that may have been inlined.
struct InlineFrame {
  SourceLine Where;
  /// The function's name, as the debug info spells it.
  std::string Function;
  bool IsLibrary = false;
};

/// What a Fortran statement assigns to.
struct Assignment {
  /// The variable's name; empty if it is not known.
  std::string Variable;
  /// Whether the assigned value is loaded from memory and not changed.
  bool IsLoad = false;
};

struct UserPlace {
  /// The innermost line of the user's own. The line is 0 if it is not known.
  SourceLine Where;
  /// If the instruction is library code, the library function called at Where.
  std::string Library;
  std::vector<CallSite> InlinedAt;
  Assignment Assigns;
};

/// The place of the innermost frame that is the user's. Frames[0] is innermost.
UserPlace userPlaceIn(llvm::ArrayRef<InlineFrame> Frames);

/// The name under which explain's notes show the function \p Symbol.
std::string calleeName(llvm::StringRef Symbol, bool IsOpenMP);

} // namespace occ

#endif
