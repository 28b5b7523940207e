// What a kernel's symbol says about its source.

#ifndef OCC_SOURCE_NAMES_H
#define OCC_SOURCE_NAMES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace occ {

struct DecodedSymbol {
  /// "euler::flux", "scan<float>".
  std::string Name;
  /// The symbol without the parts that change when the file is moved or edited.
  std::string Stem;
  /// Whether this is one of a routine's target regions, not a named kernel.
  bool IsRegion = false;
  /// 0 if the symbol does not hold one.
  unsigned Line = 0;
  /// Orders the regions of one line, or of a routine where there is no line.
  unsigned Ordinal = 0;
  /// LLVM's OpenMP: identifies the source file, usually by its inode number.
  std::optional<uint64_t> FileId;
  /// Whether another file of the program can have a kernel with this stem.
  bool IsLocal = false;
};

DecodedSymbol decodeSymbol(llvm::StringRef Symbol);

/// A C++ or flang function's name as its author wrote it, without parameters.
std::string readableName(llvm::StringRef Symbol);

/// \p Name without its modules, namespaces and classes.
llvm::StringRef unqualified(llvm::StringRef Name);

/// Whether a compiler's runtime, not the user, wrote this kernel.
bool isRuntimeKernel(llvm::StringRef Symbol);

/// "flang 22.1.8" for "Debian flang version 22.1.8 (1~deb12u1)".
std::string compilerName(llvm::StringRef Identification);

} // namespace occ

#endif
