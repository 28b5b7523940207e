#include "Views/NameColumn.h"
#include "Words/ShortNames.h"

using namespace llvm;
using namespace occ;

void occ::fitNames(Grid &G, ArrayRef<const Kernel *> Kernels,
                   const Screen &On) {
  if (!On.Width && !On.ShortNames)
    return;
  auto Find = [&](Column::Content Holds) {
    return find_if(G.Columns,
                   [&](const Column &C) { return C.Holds == Holds; }) -
           G.Columns.begin();
  };
  size_t Name = Find(Column::Name), Place = Find(Column::Path);
  ShortNames Names(Kernels);
  size_t Width = UsualNameWidth;
  bool WithPlace = true;
  auto Fill = [&] {
    size_t Widest = 0;
    for (auto [R, Text] : zip_equal(G.Rows, Names.within(Width, WithPlace))) {
      Widest = std::max(Widest, Text.size());
      R.Cells[Name] = std::move(Text);
    }
    return Widest;
  };
  if (!On.Width) {
    Fill();
    return;
  }

  // Other columns make room for the names, up to half of the screen.
  size_t Most = On.Width / 2;
  Width = On.ShortNames ? UsualNameWidth : On.Width;
  G.Columns[Name].Least = std::min(Names.leastWidth(WithPlace), Most);
  Fill();
  if (!G.widths(On)[Place]) {
    WithPlace = false;
    G.Columns[Name].Least = std::min(Names.leastWidth(WithPlace), Most);
    Fill();
  }
  Width = std::min(Width, G.widths(On)[Name]);
  G.Columns[Name].Least = Fill();
}
