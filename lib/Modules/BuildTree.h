// The objects, module files and sources around a Fortran compile.

#ifndef OCC_MODULES_BUILDTREE_H
#define OCC_MODULES_BUILDTREE_H

#include "Config/DeviceOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

/// How many leading folders two absolute paths share.
size_t sharedDepth(llvm::StringRef A, llvm::StringRef B);

class BuildTree {
  const DeviceOptions &Options;
  /// The file that is being compiled.
  std::string Source;
  llvm::StringSet<> Listed;
  std::vector<std::string> Objects;
  /// By file name, and by the name without its ending.
  llvm::StringMap<std::vector<std::string>> ModFiles, Sources;
  bool HasSearchedSources = false;
  llvm::StringMap<llvm::StringSet<>> Procedures;

  /// The folders of the build that is being compiled.
  std::vector<std::string> ownRoots() const;
  void list(llvm::ArrayRef<std::string> Roots, bool OnlySources);

public:
  BuildTree(const DeviceOptions &Options, std::string Source)
      : Options(Options), Source(std::move(Source)) {}

  /// The objects that may belong to \p ModFile. All paths here are absolute.
  const std::vector<std::string> &objectsNear(llvm::StringRef ModFile);

  /// Whether \p Object can belong to \p ModFile. If the .mod file lies outside
  /// the build that is being compiled, the object must lie near it.
  bool areOfOneBuild(llvm::StringRef Object, llvm::StringRef ModFile) const;

  /// Whether \p Object is nearer to another object of the file that is being
  /// compiled than to the one that is being written.
  bool isInOtherBuild(llvm::StringRef Object) const;

  /// The files of this name among those objects.
  std::vector<std::string> modFilesNamed(llvm::StringRef Name) const {
    return ModFiles.lookup(Name);
  }

  /// The sources that \p Object may have been compiled from, if it holds \p
  /// Module.
  std::vector<std::string> sourcesOf(llvm::StringRef Object,
                                     llvm::StringRef Module);

  /// \p File, and the files that it includes.
  std::vector<std::string> withIncludes(const std::string &File) const;

  /// Whether \p Object has the module procedure with this symbol.
  bool defines(llvm::StringRef Object, llvm::StringRef Symbol);
};

} // namespace occ

#endif
