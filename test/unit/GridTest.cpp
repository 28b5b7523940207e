#include "Views/Grid.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace occ;

static std::string printed(unsigned Width) {
  Grid G{{{"Kernel", Column::Name},
          {"Size", Column::Number, 2},
          {"Empty"},
          {"Place", Column::Path, 1}},
         {{{"a_long_module::a_long_routine", "1", "", "src/deep/folder/a.c:7"}},
          {{"計算する計算する計算する", "22", "", "é.c:8"},
           Tone::Plain,
           {"a detail that is too long for one line of a narrow terminal"}}}};
  std::string Text;
  raw_string_ostream OS(Text);
  G.print(OS, {Width, false});
  return Text;
}

TEST(Grid, FitsEveryWidth) {
  for (unsigned Width = 14; Width < 80; ++Width) {
    std::string Text = printed(Width);
    for (StringRef Line : split(Text, '\n')) {
      int Columns = sys::unicode::columnWidthUTF8(Line);
      EXPECT_GE(Columns, 0) << "a character was cut: " << Line.str();
      EXPECT_LE(Columns, int(Width)) << Line.str();
    }
  }
}

TEST(Grid, CutsNothingWithoutALimit) {
  EXPECT_EQ(
      printed(0),
      "Kernel                         Size  Place\n"
      "a_long_module::a_long_routine     1  src/deep/folder/a.c:7\n"
      "計算する計算する計算する         22  é.c:8\n"
      "    a detail that is too long for one line of a narrow terminal\n");
}

TEST(Grid, SaysWhatItLeftOut) {
  EXPECT_EQ(printed(34), "Kernel            Place\n"
                         "a_long_module...  .../folder/a.c:7\n"
                         "計算する計算...   é.c:8\n"
                         "    a detail that is too long for\n"
                         "    one line of a narrow terminal\n"
                         "(no room for Size)\n");
}
