// The CSV files of rocprof, rocprofv3, Nsight Compute and Nsight Systems.

#ifndef OCC_LAUNCH_PROFILETABLES_H
#define OCC_LAUNCH_PROFILETABLES_H

#include "Launch/ProfileCells.h"

namespace occ {

/// Reads the rows under one header.
class ProfileTable {
public:
  struct Format;
  enum class Row { Taken, Foreign, Damaged };

  /// Absent unless \p Line is the header of a format that is known.
  static std::optional<ProfileTable> forHeader(llvm::StringRef Line);

  void describe(Profile &P) const;
  /// A foreign line is one that the program has printed.
  llvm::Expected<Row> read(llvm::StringRef Line, Profile &Into);
  /// Adds the launch that the last rows were about.
  llvm::Error finish(Profile &Into);

private:
  struct Column {
    size_t Index;
    /// From the title, as in "Duration (ns)".
    std::string Unit;
  };

  const Format *Kind = nullptr;
  char Separator = ',';
  size_t Width = 0;
  /// By their titles in lower case, without the units.
  llvm::StringMap<Column> Columns;

  // About the row that is being read.
  Cells Current;
  std::string JoinedName;
  bool IsDamaged = false;
  /// Why the whole file is of no use; usually empty.
  std::string Fault;

  // Nsight Compute has a row for each figure of a launch.
  std::optional<ProfileEntry> Pending;
  std::string PendingId, PendingName;

  bool has(llvm::StringRef Title) const { return Columns.contains(Title); }
  llvm::StringRef cell(llvm::StringRef Title) const;
  CellNumber number(llvm::StringRef Text, bool IsWhole);
  /// In nanoseconds, and in bytes.
  double time(llvm::StringRef Text, llvm::StringRef Unit);
  RoundedBytes bytes(llvm::StringRef Text, llvm::StringRef Unit);
  uint64_t count(llvm::StringRef Text);
  double scale(llvm::StringRef Unit);
  double duration(llvm::StringRef Start, llvm::StringRef End);
  Count triple(llvm::StringRef Text);

  // Each returns false for a row that is not about a kernel.
  bool readRocprofV3(ProfileEntry &E);
  bool readRocprof(ProfileEntry &E);
  bool readStatistics(ProfileEntry &E);
  bool readSystems(ProfileEntry &E);
  bool readCompute(ProfileEntry &E);
};

} // namespace occ

#endif
