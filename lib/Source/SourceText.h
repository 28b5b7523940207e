// Rough scans of C-like and Fortran text, which need no preprocessor.

#ifndef OCC_SOURCE_SOURCETEXT_H
#define OCC_SOURCE_SOURCETEXT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace occ {

bool isWordCharacter(char C);

/// Drops a comment, a string or a preprocessor line from the front of C text,
/// and returns whether there was one.
bool skipNonCode(llvm::StringRef &Text);

/// Raises \p Open if \p Text starts with an #if, and lowers it at an #endif.
void countConditions(llvm::StringRef Text, unsigned &Open);

/// Each kernel, or each function, that C text defines.
void findDefinitions(
    llvm::StringRef Source, bool OnlyKernels,
    llvm::function_ref<void(llvm::StringRef Name, unsigned Line)> Found);

struct WordInFunction {
  llvm::StringRef Word, Function;
  unsigned Line = 0;
  /// Whether it is under an #if that starts inside the function.
  bool IsConditional = false;
};

/// Each word in the body of a function that C text defines.
void findWordsInFunctions(llvm::StringRef Source,
                          llvm::function_ref<void(WordInFunction)> Found);

/// Whether the kernel that C text defines at \p Line has a launch bound.
bool declaresBound(llvm::StringRef Source, unsigned Line);

/// Each procedure that Fortran text defines, in lower case, under every name
/// that some compiler's kernels give it.
void findProcedures(llvm::StringRef Source,
                    llvm::function_ref<void(llvm::StringRef Name)> Found);

/// Each module that Fortran text uses, in lower case.
void findUsedModules(llvm::StringRef Source,
                     llvm::function_ref<void(llvm::StringRef Name)> Found);

/// Finds each file that is included with quotes or named in a line marker. The
/// markers matter because CMake compiles a preprocessed copy of a Fortran file.
void findIncludes(
    llvm::StringRef Source,
    llvm::function_ref<void(llvm::StringRef Name, bool IsMarker)> Found);

/// Each file that is included with angle brackets.
void findBracketIncludes(llvm::StringRef Source,
                         llvm::function_ref<void(llvm::StringRef Name)> Found);

/// Finds each line that may start a target region. Line markers determine the
/// file and number that \p Found gets. Before the first, the file is empty.
void findRegions(
    llvm::StringRef Source,
    llvm::function_ref<void(llvm::StringRef File, unsigned Line)> Found);

} // namespace occ

#endif
