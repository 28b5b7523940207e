// The cells of a CSV line and the numbers in them, as profilers write them and
// as spreadsheets save them again.

#ifndef OCC_LAUNCH_PROFILECELLS_H
#define OCC_LAUNCH_PROFILECELLS_H

#include "Launch/Profile.h"
#include "llvm/ADT/SmallVector.h"

namespace occ {

using Cells = llvm::SmallVector<llvm::StringRef, 32>;

/// Leaves out the quotes around a cell, and the empty cells at the line's end.
/// Returns false if the line ends inside quotes.
bool splitCells(llvm::StringRef Line, char Separator, Cells &Into);

/// \p Line without what mpirun or srun put before it: "12: ", "[12] " or
/// "[1,12]<stdout>:".
llvm::StringRef withoutRank(llvm::StringRef Line);

struct CellNumber {
  /// Exact up to 19 digits, which a timestamp needs.
  long double Value = 0;
  /// Half a unit of the last digit if there is a fraction or an exponent, and
  /// else 0.
  double Doubt = 0;
  bool HasExponent = false;
  /// Whether "1,024" or "1.024" may be either a thousand or about one.
  bool IsAmbiguous = false;

  /// For a number of units of \p Scale bytes.
  RoundedBytes bytes(double Scale) const;
};

/// Absent unless \p Cell is a number of 0 or more. Files that separate cells
/// with semicolons are from places that may write a decimal comma. In a
/// number that \p IsWhole, a mark before three digits always groups thousands.
std::optional<CellNumber> numberIn(llvm::StringRef Cell, char Separator,
                                   bool IsWhole = false);

/// What a value in \p Unit is multiplied by to give nanoseconds, or bytes;
/// absent for any other unit.
std::optional<double> scaleOf(llvm::StringRef Unit);

} // namespace occ

#endif
