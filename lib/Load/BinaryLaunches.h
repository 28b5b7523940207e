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
    /// The launch keys of the kernels that the file holds itself.
    llvm::StringSet<> Own = {};
  };
  /// The key is Piece::Name.
  llvm::StringMap<File> Files;

public:
  /// \p IsInBuild says that the other files of its program are inputs too.
  void add(const Piece &Launcher, bool IsInBuild);
  void read(const Settings &S, const ProgressLine &Progress);

  llvm::ArrayRef<HostLaunch> of(llvm::StringRef Name) const;

  /// Gives the kernels of \p Set the launches in their own file.
  void addTo(FactSet &Set);

  /// Returns the launches of kernels that other files hold. Call addTo() first.
  std::vector<ForeignLaunch> foreign() const;
};

} // namespace occ

#endif
