// Whether a linked program is older than the objects that it was linked from.

#ifndef OCC_LOAD_PROGRAMAGE_H
#define OCC_LOAD_PROGRAMAGE_H

#include "Object/HostMatch.h"

namespace occ {

/// How a program compares with the objects of its build. Paths are absolute.
struct ProgramAge {
  /// The files of the objects that belong to the program, whatever their age.
  std::vector<std::string> Objects;
  /// The objects that are newer than the program, and whose code differs.
  std::vector<std::string> Newer;
  /// The objects that are newer than the program and have the same host code.
  /// Their device code cannot be compared, and may differ.
  std::vector<std::string> PerhapsNewer;
  /// The objects whose code differs, but that are older or may not belong.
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
  /// Adds an object file or an archive.
  void add(const std::string &Path);
  void addProgram(const std::string &Path) { Others.push_back(Path); }
  /// Adds the files in the folders where a build keeps the objects of
  /// \p Program. Returns the paths of the records in those folders.
  std::vector<std::string> addAround(const std::string &Program);

  /// \p Held has the objects that a link's record proves to be in \p Program.
  ProgramAge ageOf(const std::string &Program, const llvm::StringSet<> &Held);
};

} // namespace occ

#endif
