// What explain needs from the IR before optimization and lowering erase it.

#ifndef OCC_EXPLAIN_IRNOTES_H
#define OCC_EXPLAIN_IRNOTES_H

#include "Record/Explanation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class DILocation;
class DIScope;
class MachineInstr;
class Module;
} // namespace llvm

namespace occ {

/// The pass that packs a kernel's LDS variables into one nameless structure.
inline constexpr llvm::StringLiteral LDSLoweringPass =
    "AMDGPULowerModuleLDSPass";

struct IRNotes {
  /// By "FILE:LINE:COLUMN". A library has no debug info, and once it is
  /// inlined its code has the place of the call.
  llvm::StringMap<std::string> LibraryCalls;
  /// By kernel symbol.
  llvm::StringMap<std::vector<CallSite>> CostlyCalls;
  llvm::StringMap<std::vector<MemoryPart>> SharedVariables;
  /// The folders of the sources that define kernels.
  llvm::StringSet<> UserFolders;

  /// Whether \p Scope is in a file of the system, the compiler or a GPU
  /// toolkit.
  bool isLibrary(const llvm::DIScope &Scope) const;

  void noteUserFolders(const llvm::Module &M);
  /// Call this before inlining, if possible.
  void noteLibraryCalls(const llvm::Module &M);
  /// Call this after the compile's optimization and before the link's, if
  /// possible.
  void noteCostlyCalls(const llvm::Module &M);
  /// Call this just before LDS is lowered. After that, it does nothing.
  void noteSharedVariables(const llvm::Module &M);
};

/// Where an instruction comes from, in the user's own source.
struct UserPlace {
  SourceLine Where;
  /// The library function that is called there, if the instruction is from one.
  std::string Library;
  std::vector<CallSite> InlinedAt;
};

/// The line is 0 if \p Location is null or says nothing.
UserPlace userPlaceOf(const llvm::DILocation *Location, const IRNotes &Notes);

/// Whether \p MI is real code that still has its source line.
bool hasLine(const llvm::MachineInstr &MI);

} // namespace occ

#endif
