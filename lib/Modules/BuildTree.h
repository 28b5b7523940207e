// The objects, module files and sources around a Fortran compile.

#ifndef OCC_MODULES_BUILDTREE_H
#define OCC_MODULES_BUILDTREE_H

#include "Config/DeviceOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

/// How many leading components, "/" included, two absolute paths share.
size_t sharedDepth(llvm::StringRef A, llvm::StringRef B);

class BuildTree {
  const DeviceOptions &Options;
  /// The file that is being compiled.
  std::string Source;
  llvm::StringSet<> Listed;
  std::vector<std::string> Objects;
  /// The paths found so far: ModFiles by file name, and Sources by stem.
  llvm::StringMap<std::vector<std::string>> ModFiles, Sources;
  bool HasSearchedSources = false;
  llvm::StringMap<llvm::StringSet<>> Procedures;

  /// The folders of the build that is being compiled.
  std::vector<std::string> ownRoots() const;
  void list(llvm::ArrayRef<std::string> Roots, bool OnlySources);

public:
  BuildTree(const DeviceOptions &Options, std::string Source)
      : Options(Options), Source(std::move(Source)) {}

  /// Searches this build and around \p ModFile, and returns all objects found
  /// so far. The paths that this class takes and returns are absolute.
  const std::vector<std::string> &objectsNear(llvm::StringRef ModFile);

  /// Whether \p Object can belong to \p ModFile. If the .mod file lies outside
  /// the build that is being compiled, the object must lie near it.
  bool areOfOneBuild(llvm::StringRef Object, llvm::StringRef ModFile) const;

  /// Whether \p Object lies nearer to another build's object of Source than to
  /// the output of this compile.
  bool isInOtherBuild(llvm::StringRef Object) const;

  /// The .mod files called \p Name that objectsNear() has come across so far.
  std::vector<std::string> modFilesNamed(llvm::StringRef Name) const {
    return ModFiles.lookup(Name);
  }

  /// The sources that are named like \p Object and that mention \p Module.
  std::vector<std::string> sourcesOf(llvm::StringRef Object,
                                     llvm::StringRef Module);

  /// \p File, and the files that it includes.
  std::vector<std::string> withIncludes(const std::string &File) const;

  /// Whether \p Object has the module procedure with this symbol.
  bool defines(llvm::StringRef Object, llvm::StringRef Symbol);
};

} // namespace occ

#endif
