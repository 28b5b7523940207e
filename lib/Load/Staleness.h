// Keeps old numbers out of a result. A stale record or program gives way to
// newer files among the inputs. Without those, an error says what to rebuild.

#ifndef OCC_LOAD_STALENESS_H
#define OCC_LOAD_STALENESS_H

#include "Load/Inputs.h"
#include "Load/ProgramAge.h"
#include "Load/RecordAge.h"
#include "Trial/Planner.h"

namespace occ {

class Staleness {
  struct KnownRecord {
    std::string Path;
    BuildStep Step;
    RecordAge Age;
    /// False for a record that was only found beside a program.
    bool IsInput = true;
  };
  const InputOptions &Options;
  Messages &Said;
  std::vector<KnownRecord> Records;
  /// Each program's path, and whether the user named the program.
  std::vector<std::pair<std::string, bool>> Programs;
  /// The objects and archives among the inputs, by their absolute paths.
  llvm::StringSet<> Objects;
  /// The files whose current code is covered by an input that is up to date.
  llvm::StringSet<> AtHand;
  llvm::StringSet<> Dropped, WithSameObject;

  /// The errors to report if the unlinked code turns out to lack routines.
  std::vector<std::string> UnlessComplete;

  void checkProgram(const std::string &Path, BuildFiles &Build);
  void doubtEditedSources(const KnownRecord &R);
  void checkRecord(const KnownRecord &R);

public:
  Staleness(const InputOptions &Options, Messages &Said)
      : Options(Options), Said(Said) {}

  void addRecord(const std::string &Path, const BuildStep &Step);
  void addBinary(const std::string &Path, const FoundPieces &Found,
                 bool IsNamed);
  void check();
  /// Call this with the final kernels. If one lacks a routine, the objects
  /// cannot stand in for a stale link, and UnlessComplete is reported.
  void confirm(llvm::ArrayRef<Kernel> Kernels);

  /// Whether the numbers in this input must not be used.
  bool isDropped(llvm::StringRef Path) const { return Dropped.contains(Path); }
  /// Whether a dropped record's lines and launches are still true.
  bool hasSameObject(llvm::StringRef Path) const {
    return WithSameObject.contains(Path);
  }
};

} // namespace occ

#endif
