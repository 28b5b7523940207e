// What explain needs from the IR before optimization and lowering erase it.

#ifndef OCC_EXPLAIN_IRNOTES_H
#define OCC_EXPLAIN_IRNOTES_H

#include "Explain/Places.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class DILocation;
class DIScope;
class Module;
} // namespace llvm

namespace occ {

/// The pass that packs a kernel's LDS variables into one nameless structure.
inline constexpr llvm::StringLiteral LDSLoweringPass =
    "AMDGPULowerModuleLDSPass";

struct IRNotes {
  /// The library functions called at each keyOf() location. A library has no
  /// debug info, so its inlined code has the location of the call.
  llvm::StringMap<std::string> LibraryCalls;
  /// The next two maps are also keyed by keyOf(). flang locates a private array
  /// at its declaration's name, and gives a whole statement one location.
  llvm::StringMap<CallSite> Declarations;
  llvm::StringMap<Assignment> Assignments;
  /// The next two maps are keyed by the kernel's symbol.
  llvm::StringMap<std::vector<CallSite>> CostlyCalls;
  llvm::StringMap<std::vector<MemoryPart>> SharedVariables;
  /// The folders of the sources that define kernels.
  llvm::StringSet<> UserFolders;

  /// Whether \p Scope is in a file of the system, the compiler or a GPU
  /// toolkit.
  bool isLibrary(const llvm::DIScope &Scope) const;

  void noteUserFolders(const llvm::Module &M);
  /// Fills the three maps keyed by keyOf(). Best called before inlining.
  void notePlaces(const llvm::Module &M);
  /// Best called after the compile's optimization and before the link's.
  void noteCostlyCalls(const llvm::Module &M);
  /// Call this just before LDSLoweringPass. After that pass it does nothing.
  void noteSharedVariables(const llvm::Module &M);
};

/// Returns "FILE:LINE:COLUMN".
std::string keyOf(const llvm::DILocation &Location);

/// The result's line is 0 if \p Location is null or has no line of the user's.
UserPlace userPlaceOf(const llvm::DILocation *Location, const IRNotes &Notes);

} // namespace occ

#endif
