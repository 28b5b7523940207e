#include "Views/Grid.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral Gap = "  ", Ellipsis = "...";

/// This function, widthOf, startOf and endOf need valid UTF-8.
static StringRef firstCharacter(StringRef Text) {
  return Text.take_front(getNumBytesForUTF8(Text.front()));
}

static size_t widthOf(StringRef Text) {
  if (isASCII(Text))
    return Text.size();
  size_t Width = 0;
  while (!Text.empty()) {
    StringRef Character = firstCharacter(Text);
    int Columns = sys::unicode::columnWidthUTF8(Character);
    Width += Columns < 0 ? 1 : Columns;
    Text = Text.drop_front(Character.size());
  }
  return Width;
}

/// The longest start of \p Text that is at most \p Width wide.
static StringRef startOf(StringRef Text, size_t Width) {
  StringRef Rest = Text;
  while (!Rest.empty() && widthOf(firstCharacter(Rest)) <= Width) {
    Width -= widthOf(firstCharacter(Rest));
    Rest = Rest.drop_front(firstCharacter(Rest).size());
  }
  return Text.drop_back(Rest.size());
}

static StringRef endOf(StringRef Text, size_t Width) {
  for (size_t Now = widthOf(Text); Now > Width;) {
    Now -= widthOf(firstCharacter(Text));
    Text = Text.drop_front(firstCharacter(Text).size());
  }
  return Text;
}

static std::string shortened(StringRef Text, size_t Width,
                             Column::Content Holds) {
  if (widthOf(Text) <= Width)
    return Text.str();
  size_t Room = Width - Ellipsis.size();
  return (Holds == Column::Path ? Ellipsis + endOf(Text, Room)
                                : startOf(Text, Room) + Ellipsis)
      .str();
}

void occ::printWrapped(raw_ostream &OS, StringRef Lead, StringRef Text,
                       const Screen &On) {
  constexpr size_t LeastRoom = 10;
  std::string Safe = printable(Text);
  StringRef Rest = Safe;
  size_t Room =
      std::max<size_t>(On.Width, Lead.size() + LeastRoom) - Lead.size();
  OS << Lead;
  while (On.Width) {
    StringRef Line = startOf(Rest, Room);
    if (Line.size() == Rest.size())
      break;
    if (Rest[Line.size()] != ' ' && Line.contains(' '))
      Line = Line.rsplit(' ').first;
    Rest = Rest.drop_front(Line.size()).ltrim(' ');
    (OS << Line << '\n').indent(Lead.size());
  }
  OS << Rest << '\n';
}

/// The width that each column needs; 0 for an empty one.
static std::vector<size_t> naturalWidths(const Grid &G) {
  std::vector<size_t> Widths(G.Columns.size());
  for (const Row &R : G.Rows)
    for (auto [Width, Cell] : zip_equal(Widths, R.Cells))
      Width = std::max(Width, widthOf(printable(Cell)));
  for (auto [Width, C] : zip_equal(Widths, G.Columns))
    if (Width)
      Width = std::max(Width, C.Title.size());
  return Widths;
}

static size_t totalWidth(ArrayRef<size_t> Widths) {
  size_t Total = 0;
  for (size_t Width : Widths)
    if (Width)
      Total += Width + (Total ? Gap.size() : 0);
  return Total;
}

/// Narrows \p Widths to \p Room, and returns the titles of what it left out.
static std::vector<StringRef> fit(ArrayRef<Column> Columns,
                                  std::vector<size_t> &Widths, size_t Room) {
  // Columns shrink below Least only if dropping columns is not enough.
  constexpr size_t Squeezed = 7;
  auto Floor = [&](size_t I, bool Squeeze) {
    const Column &C = Columns[I];
    if (C.Holds == Column::Number || C.Holds == Column::Word)
      return Widths[I];
    return std::min(Widths[I],
                    std::max(Squeeze ? Squeezed : C.Least, C.Title.size()));
  };
  auto Floors = [&](bool Squeeze) {
    std::vector<size_t> All(Widths.size());
    for (size_t I = 0; I < All.size(); ++I)
      All[I] = Floor(I, Squeeze);
    return All;
  };

  // Drop the expendable columns. Put back those that fit, lowest number first.
  std::vector<size_t> Natural = Widths, Expendable;
  for (size_t I = 0; I < Columns.size(); ++I)
    if (Widths[I] && Columns[I].Expendable) {
      Expendable.push_back(I);
      Widths[I] = 0;
    }
  stable_sort(Expendable, [&](size_t A, size_t B) {
    return Columns[A].Expendable < Columns[B].Expendable;
  });
  for (size_t I : Expendable) {
    Widths[I] = Natural[I];
    if (totalWidth(Floors(false)) > Room)
      Widths[I] = 0;
  }

  // Start from the least widths, and hand out the remaining room in turns.
  std::vector<size_t> Fitted = Floors(totalWidth(Floors(false)) > Room);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (auto [Width, Wanted] : zip_equal(Fitted, Widths))
      if (Width < Wanted && totalWidth(Fitted) < Room) {
        ++Width;
        Grew = true;
      }
  Widths = std::move(Fitted);

  std::vector<StringRef> Titles;
  for (size_t I = 0; I < Columns.size(); ++I)
    if (Natural[I] && !Widths[I])
      Titles.push_back(Columns[I].Title);
  return Titles;
}

std::vector<size_t> Grid::widths(const Screen &On) const {
  std::vector<size_t> Widths = naturalWidths(*this);
  fit(Columns, Widths, On.Width);
  return Widths;
}

static std::string toned(const std::string &Text, Tone T, const Screen &On) {
  static constexpr StringLiteral Codes[] = {"", "1;31", "33", "32", "1"};
  if (!On.Colour || T == Tone::Plain)
    return Text;
  return ("\x1b[" + Codes[unsigned(T)] + "m" + Text + "\x1b[0m").str();
}

void Grid::print(raw_ostream &OS, const Screen &On) const {
  std::vector<size_t> Widths = naturalWidths(*this);
  std::vector<StringRef> Hidden;
  if (On.Width)
    Hidden = fit(Columns, Widths, On.Width);

  auto PrintRow = [&](const Row &R) {
    std::string Line;
    for (auto [I, C] : enumerate(Columns)) {
      if (!Widths[I])
        continue;
      std::string Cell = shortened(printable(R.Cells[I]), Widths[I], C.Holds);
      size_t Padding = Widths[I] - widthOf(Cell);
      bool Right = C.Holds == Column::Number;
      Line.append(Right ? Padding : 0, ' ');
      Line += I == TonedColumn || R.Tone == Tone::Heading
                  ? toned(Cell, R.Tone, On)
                  : Cell;
      Line.append((Right ? 0 : Padding) + Gap.size(), ' ');
    }
    OS << StringRef(Line).rtrim(' ') << '\n';
    for (const std::string &Detail : R.Details)
      printWrapped(OS, "    ", Detail, On);
  };
  Row Header{{}, Tone::Heading};
  for (const Column &C : Columns)
    Header.Cells.push_back(C.Title);
  PrintRow(Header);
  for_each(Rows, PrintRow);
  if (!Hidden.empty())
    printWrapped(OS, "", "(no room for " + join(Hidden, ", ") + ")", On);
}

std::string occ::markdownText(StringRef Text) {
  std::string Safe = printable(Text), Result;
  for (auto [I, C] : enumerate(Safe)) {
    // An underscore between letters or digits needs no escape in Markdown.
    bool InWord = I && isAlnum(Safe[I - 1]) && isAlnum(Safe[I + 1]);
    if (StringRef("\\`*[]<|&~$").contains(C) || (C == '_' && !InWord) ||
        (I == 0 && StringRef("#>-+").contains(C) && Safe.size() > 1))
      Result += '\\';
    Result += C;
  }
  return Result;
}

std::string occ::markdownCode(StringRef Text) {
  std::string Safe = printable(Text);
  // Renderers disagree on these characters inside a code span in a table.
  if (Safe.empty() || Safe.find_first_of("`|\\") != std::string::npos)
    return markdownText(Text);
  return "`" + Safe + "`";
}

void Grid::printMarkdown(raw_ostream &OS) const {
  std::vector<size_t> Widths = naturalWidths(*this);
  bool HasDetails =
      any_of(Rows, [](const Row &R) { return !R.Details.empty(); });
  auto PrintRow = [&](function_ref<std::string(size_t)> Cell, StringRef Last) {
    for (size_t I = 0; I < Columns.size(); ++I)
      if (Widths[I])
        OS << "| " << Cell(I) << ' ';
    if (HasDetails)
      OS << "| " << Last << ' ';
    OS << "|\n";
  };
  PrintRow([&](size_t I) { return Columns[I].Title; }, "Details");
  PrintRow(
      [&](size_t I) -> std::string {
        return Columns[I].Holds == Column::Number ? "--:" : "---";
      },
      "---");
  for (const Row &R : Rows)
    PrintRow(
        [&](size_t I) {
          if (Columns[I].Holds == Column::Name ||
              Columns[I].Holds == Column::Path)
            return markdownCode(R.Cells[I]);
          std::string Text = markdownText(R.Cells[I]);
          return I == TonedColumn && R.Tone == Tone::Bad ? "**" + Text + "**"
                                                         : Text;
        },
        markdownText(join(R.Details, "; ")));
}
