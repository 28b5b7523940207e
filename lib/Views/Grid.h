// Rows and columns, laid out for a terminal or as Markdown. All text that comes
// in is raw: making it safe is done here.

#ifndef OCC_VIEWS_GRID_H
#define OCC_VIEWS_GRID_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace occ {

struct Screen {
  /// 0 for no limit.
  unsigned Width = 0;
  bool Colour = false;
  /// Whether the user wants short names even where there is room.
  bool ShortNames = false;
};

/// Markdown has no width, but a long name makes its tables unreadable too.
inline constexpr Screen MarkdownScreen = {0, false, /*ShortNames=*/true};

enum class Tone { Plain, Bad, Warning, Good, Heading };

struct Column {
  enum Content {
    Text,
    Number,
    /// Text that is never shortened.
    Word,
    /// Is shortened by fitNames().
    Name,
    /// May be shortened at the start.
    Path,
  };

  std::string Title;
  Content Holds = Text;
  /// When the table is too wide, the column with the highest number is left out
  /// first. One with 0 always stays.
  unsigned Expendable = 0;
  /// Expendable columns go before this one gets narrower than that.
  size_t Least = 14;
};

struct Row {
  std::vector<std::string> Cells;
  /// For the cell in Grid::TonedColumn.
  occ::Tone Tone = Tone::Plain;
  /// Lines under the row; in Markdown, a last column.
  std::vector<std::string> Details = {};
};

struct Grid {
  std::vector<Column> Columns;
  std::vector<Row> Rows;
  size_t TonedColumn = 0;

  /// 0 for a column that is left out.
  std::vector<size_t> widths(const Screen &On) const;

  /// Leaves out columns that are empty. Says so if it had to leave out others.
  void print(llvm::raw_ostream &OS, const Screen &On) const;
  void printMarkdown(llvm::raw_ostream &OS) const;
};

/// Prints \p Text after \p Lead, and indents further lines as far.
void printWrapped(llvm::raw_ostream &OS, llvm::StringRef Lead,
                  llvm::StringRef Text, const Screen &On);

/// \p Text so that Markdown shows it as it is, in a table too.
std::string markdownText(llvm::StringRef Text);

/// The same, in the typeface for code.
std::string markdownCode(llvm::StringRef Text);

} // namespace occ

#endif
