// What a kernel's symbol says about its source.

#ifndef OCC_SOURCE_NAMES_H
#define OCC_SOURCE_NAMES_H

#include "Kernel/Origin.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace occ {

/// The ways in which compilers name the kernel of a target region.
enum class Scheme {
  /// The kernel is not a region's, so the user chose its name.
  None,
  LLVM,
  Cray,
  PGIOpenMP,
  /// nvfortran's ROUTINE_LINE_gpu. A user's kernel can have such a name too.
  PGIOpenACC,
  GCC,
};

struct DecodedSymbol {
  occ::Scheme Scheme = Scheme::None;
  /// What the spelling proves: a module procedure is Fortran, for example.
  occ::Origin Origin;
  /// Whether the routine ends like the external Fortran procedure "flux_".
  bool EndsInUnderscore = false;
  /// The routine's name for a reader, such as "euler::flux" or "scan<float>".
  std::string Name;
  /// The symbol without the parts that change when the file is moved or edited.
  std::string Stem;
  /// The region's line; 0 if the symbol does not hold one.
  unsigned Line = 0;
  /// Orders the regions of one line, or of a routine where there is no line.
  unsigned Ordinal = 0;
  /// For a region from LLVM's OpenMP, the source file's id: usually its inode.
  std::optional<uint64_t> FileId;
  /// Whether a line marker named a source file that the compiler did not find.
  bool FileIsGone = false;
  /// Whether another file of the program can have a kernel with this stem.
  bool IsLocal = false;

  bool isRegion() const { return Scheme != Scheme::None; }
};

/// Decodes \p Symbol from its spelling alone.
DecodedSymbol decodeSymbol(llvm::StringRef Symbol);

/// Whether the spelling fits both a region and a name that a user might choose.
bool isAmbiguous(llvm::StringRef Symbol);

/// Decodes \p Symbol. Where its spelling is ambiguous, \p Known decides.
DecodedSymbol decodeSymbol(llvm::StringRef Symbol, const Origin &Known);

/// A C++ or flang function's name as its author wrote it, without parameters.
std::string readableName(llvm::StringRef Symbol);

/// "(double*, int)" for a C++ kernel, or for the function that holds a region;
/// else empty.
std::string parametersOf(llvm::StringRef Symbol);

/// \p Symbol without the hashes and the inode number that a compiler has put in
/// it. The result still decodes to the same name, stem and line.
std::string withoutFileIds(llvm::StringRef Symbol);

/// "state" for flang's _QMstatePpressure; empty if \p Symbol is from no module.
llvm::StringRef fortranModuleOf(llvm::StringRef Symbol);

/// \p Name without its modules, namespaces and classes.
llvm::StringRef unqualified(llvm::StringRef Name);

/// NVPTX's back end writes this for a dot in a name.
inline constexpr llvm::StringLiteral PtxDot = "_$_";

/// \p Symbol without what LLVM's passes append to it, such as ".1" or
/// ".internalized".
llvm::StringRef withoutSuffixes(llvm::StringRef Symbol);

} // namespace occ

#endif
