// Lays out rows and columns for a terminal or as Markdown. Callers pass raw
// text, and this code escapes it.

#ifndef OCC_VIEWS_GRID_H
#define OCC_VIEWS_GRID_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace occ {

struct Screen {
  /// The width in characters; 0 for no limit.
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
    /// A kernel's name, which fitNames() shortens.
    Name,
    /// A path, which may lose its start.
    Path,
  };

  std::string Title;
  Content Holds = Text;
  /// When the table is too wide, the column with the highest number is left out
  /// first. One with 0 always stays.
  unsigned Expendable = 0;
  /// The width in characters that this column keeps, as long as dropping an
  /// expendable column can make room instead.
  size_t Least = 14;
};

struct Row {
  std::vector<std::string> Cells;
  /// The colour of the row's cell in Grid::TonedColumn.
  occ::Tone Tone = Tone::Plain;
  /// The lines to print under the row. Markdown puts them in a last column.
  std::vector<std::string> Details = {};
};

struct Grid {
  std::vector<Column> Columns;
  std::vector<Row> Rows;
  size_t TonedColumn = 0;

  /// Each column's width in characters; 0 if left out. On.Width must not be 0.
  std::vector<size_t> widths(const Screen &On) const;

  /// Prints the columns that are not empty. A last line names any without room.
  void print(llvm::raw_ostream &OS, const Screen &On) const;
  void printMarkdown(llvm::raw_ostream &OS) const;
};

/// Prints \p Lead and \p Text, and indents wrapped lines by the lead's width.
void printWrapped(llvm::raw_ostream &OS, llvm::StringRef Lead,
                  llvm::StringRef Text, const Screen &On);

/// Escapes \p Text so that Markdown shows it literally, even in a table.
std::string markdownText(llvm::StringRef Text);

/// Like markdownText, but in the typeface for code.
std::string markdownCode(llvm::StringRef Text);

} // namespace occ

#endif
