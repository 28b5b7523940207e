// Whether a linked program is older than the objects that it was linked from.

#ifndef OCC_LOAD_PROGRAMAGE_H
#define OCC_LOAD_PROGRAMAGE_H

#include "Object/HostMatch.h"

namespace occ {

/// All paths are absolute.
struct ProgramAge {
  /// The files of the objects that belong to it, whatever their age.
  std::vector<std::string> Objects;
  /// Those that were made after it, and have other code.
  std::vector<std::string> Newer;
  /// Those that were made after it, and in which only the device code can
  /// differ.
  std::vector<std::string> PerhapsNewer;
  /// Those with other code, where it is not clear that they should be in it.
  std::vector<std::string> Rivals;
};

/// The files of a build that have device code or launches. Each is opened once,
/// however many programs the build has.
class BuildFiles {
  struct Object {
    std::string File;
    llvm::StringRef Bytes;
    std::vector<const Piece *> Pieces = {};
  };
  llvm::StringMap<FileOfPieces> Opened;
  llvm::StringMap<std::optional<LinkedFile>> Programs;
  std::vector<Object> Objects;
  /// Files that may be programs, and have not been looked at.
  std::vector<std::string> Others;
  llvm::StringSet<> Searched;

  const LinkedFile *programAt(const std::string &Path);
  bool isInAnotherProgram(const Object &O, llvm::StringRef Own);

public:
  /// An object or an archive.
  void add(const std::string &Path);
  void addProgram(const std::string &Path) { Others.push_back(Path); }
  /// Adds the files in the folders where a build keeps the objects of \p
  /// Program.
  /// Returns the records that are there too.
  std::vector<std::string> addAround(const std::string &Program);

  /// A link's record has shown that the program holds the files in \p Held.
  ProgramAge ageOf(const std::string &Program, const llvm::StringSet<> &Held);
};

} // namespace occ

#endif
