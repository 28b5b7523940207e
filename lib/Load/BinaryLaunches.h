// The launches in the host code of the inputs.

#ifndef OCC_LOAD_BINARYLAUNCHES_H
#define OCC_LOAD_BINARYLAUNCHES_H

#include "Object/HostFile.h"
#include "Support/ProgressLine.h"
#include "Trial/Job.h"
#include "llvm/ADT/StringSet.h"

namespace occ {

class BinaryLaunches {
  struct File {
    const Piece *From;
    bool IsInBuild;
    std::vector<HostLaunch> Launches = {};
    /// The launchKey() of each kernel that the file both launches and holds.
    llvm::StringSet<> Own = {};
  };
  /// The key is Piece::Name.
  llvm::StringMap<File> Files;

public:
  /// \p IsInBuild says that all other files of the same program are inputs too.
  void add(const Piece &Launcher, bool IsInBuild);
  void read(const Settings &S, const ProgressLine &Progress);

  llvm::ArrayRef<HostLaunch> of(llvm::StringRef Name) const;

  /// Adds to \p Set the launches that its own file's host code makes.
  void addTo(FactSet &Set);

  /// Returns the objects' launches of other files' kernels. Call addTo() first.
  std::vector<ForeignLaunch> foreign() const;
};

} // namespace occ

#endif
