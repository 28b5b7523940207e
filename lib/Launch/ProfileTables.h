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
  /// Reads a row. A line that the profiled program printed is Row::Foreign.
  llvm::Expected<Row> read(llvm::StringRef Line, Profile &Into);
  /// Call this at the table's end, to add a launch that is still being read.
  llvm::Error finish(Profile &Into);

private:
  struct Column {
    size_t Index;
    /// The unit in the column's title, as in "Duration (ns)".
    std::string Unit;
  };

  const Format *Kind = nullptr;
  char Separator = ',';
  size_t Width = 0;
  /// Keyed by the column's title in lower case, without the unit.
  llvm::StringMap<Column> Columns;

  // The next four members are about the row that is being read.
  Cells Current;
  std::string JoinedName;
  bool IsDamaged = false;
  /// An error that makes the whole file unusable; empty if there is none.
  std::string Fault;

  // The launch being collected: Nsight Compute has one row for each metric.
  std::optional<ProfileEntry> Pending;
  std::string PendingId, PendingName;

  bool has(llvm::StringRef Title) const { return Columns.contains(Title); }
  llvm::StringRef cell(llvm::StringRef Title) const;
  CellNumber number(llvm::StringRef Text, bool IsWhole);
  /// Converts \p Text, a time in \p Unit, to nanoseconds.
  double time(llvm::StringRef Text, llvm::StringRef Unit);
  RoundedBytes bytes(llvm::StringRef Text, llvm::StringRef Unit);
  uint64_t count(llvm::StringRef Text);
  double scale(llvm::StringRef Unit);
  double duration(llvm::StringRef Start, llvm::StringRef End);
  Count triple(llvm::StringRef Text);

  // The reader of each format returns false if the row is not about a kernel.
  bool readRocprofV3(ProfileEntry &E);
  bool readRocprof(ProfileEntry &E);
  bool readStatistics(ProfileEntry &E);
  bool readSystems(ProfileEntry &E);
  bool readCompute(ProfileEntry &E);
};

} // namespace occ

#endif
