#include "Config/Settings.h"
#include "Config/Values.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace occ;

static bool matches(StringRef Pattern, const char *Name, Language Written) {
  Kernel K;
  K.Name = Name;
  K.Symbol = "symbol";
  K.Origin.Language = Written;
  return cantFail(KernelPattern::create(Pattern)).matches(KernelNames(K));
}

/// "DEFAULT PATTERN=VALUE ...", then any notice after a bar. Or the error.
static std::string read(StringRef Name, StringRef Value) {
  Settings S;
  Expected<std::string> Notice = S.set(Name, Value);
  if (!Notice)
    return toString(Notice.takeError());
  const PerKernelValue &Read =
      Name == "block-size" ? S.BlockSize : S.DynamicShared;
  std::string Text = Read.Default ? utostr(*Read.Default) : "-";
  for (const auto &[Pattern, Number] : Read.Rules)
    Text += " " + Pattern.text() + "=" + utostr(Number);
  return Notice->empty() ? Text : Text + " | " + *Notice;
}

TEST(Patterns, FortranHasNoLetterCase) {
  for (const char *Pattern : {"FLUX", "Euler::Flux", "FL*", "[F]LUX"})
    EXPECT_TRUE(matches(Pattern, "euler::flux", Language::Fortran)) << Pattern;
  EXPECT_FALSE(matches("FLUX", "euler::flux", Language::Cxx));
  EXPECT_FALSE(matches("SYMBOL", "euler::flux", Language::Fortran));
  EXPECT_TRUE(matches("flux", "euler::flux (no-loop form)", Language::Fortran));
}

TEST(Patterns, ATemplateMatchesItsInstances) {
  const char *Name = "la::Grid<2>::norm<std::pair<int, int>, 8>";
  for (const char *Pattern :
       {"norm", "la::Grid::norm", "*norm<*, 8>", "*<std::pair<int,int>,8>"})
    EXPECT_TRUE(matches(Pattern, Name, Language::Cxx)) << Pattern;
  for (const char *Pattern : {"pair", "nor", "norm<4>", "la"})
    EXPECT_FALSE(matches(Pattern, Name, Language::Cxx)) << Pattern;
  EXPECT_FALSE(matches("operator", "operator<", Language::Cxx));
}

TEST(Values, BlockSizes) {
  for (const char *Text : {"256", " 256 ", "16x16", "16 X 16", "8x8x4", "16*16",
                           "16\u00d716", "256,", "\"256\"", "256\r"})
    EXPECT_EQ(read("block-size", Text), "256") << Text;
  for (const char *Text :
       {"0", "0x100", "16x", "x16", "2x2x2x2", "-1", "1025", "16.0", ","})
    EXPECT_EQ(read("block-size", Text),
              "'" + std::string(Text) +
                  "' is not a whole number from 1 to 1024");
  EXPECT_EQ(read("block-size", "64x64"), "'64x64' is more than 1024 threads");
  EXPECT_EQ(read("block-size", "4294967296x4294967296"),
            "'4294967296x4294967296' is more than 1024 threads");
}

TEST(Values, WellFormedListsGetNoLine) {
  EXPECT_EQ(read("block-size", "flux*=128,64"), "64 flux*=128");
  EXPECT_EQ(read("block-size", "16, tile<float, 8> = 16x16"),
            "16 tile<float, 8>=256");
  EXPECT_EQ(read("dynamic-shared", "a=16 k,4k"), "4096 a=16384");
}

TEST(Values, CommasInsideOneValue) {
  const std::string Why = "; a comma separates entries, so write ";
  EXPECT_EQ(read("block-size", "16,16"),
            "256 | '16,16' was read as 256" + Why + "16x16");
  EXPECT_EQ(read("block-size", "1,024"),
            "1024 | '1,024' was read as 1024" + Why + "1024");
  EXPECT_EQ(read("block-size", "a=8,8,4"),
            "- a=256 | '8,8,4' was read as 256" + Why + "8x8x4");
  EXPECT_EQ(read("block-size", "64,a=16,16"),
            "64 a=256 | '16,16' was read as 256" + Why + "16x16");
  EXPECT_EQ(read("dynamic-shared", "32,768"),
            "32768 | '32,768' was read as 32768" + Why + "32768");
}

TEST(Values, CommasInsideSeveralValues) {
  const std::string Why = "; a comma separates entries, so write ";
  EXPECT_EQ(read("dynamic-shared", "a=32,768,b=16,384"),
            "- a=32768 b=16384 | '32,768' was read as 32768" + Why +
                "32768. '16,384' was read as 16384" + Why + "16384");
  EXPECT_EQ(read("block-size", "a=16,16"),
            "- a=256 | '16,16' was read as 256" + Why + "16x16");
  EXPECT_EQ(read("block-size", "a=16,16;b=8,8").substr(0, 14),
            "- a=256 b=64 |");
}

TEST(Values, AmbiguousListsKeepTheirMeaning) {
  EXPECT_EQ(read("block-size", "a=128,256"), "256 a=128");
  EXPECT_EQ(read("block-size", "128,256"),
            "256 | '128,256' was read as 256 for all kernels without a "
            "pattern; give one such value, and the others as PATTERN=VALUE");
}

TEST(Values, OtherSeparators) {
  for (std::string Text : {"a=1;b=2", "a=1 b=2"})
    EXPECT_EQ(read("dynamic-shared", Text),
              "- a=1 b=2 | '" + Text +
                  "' was read as 'a=1,b=2'; write commas between the entries");
  Settings S;
  EXPECT_NE(cantFail(S.set("filter", "a;b")), "");
  EXPECT_EQ(S.Filter.size(), 2U);
}

TEST(Settings, ABadValueChangesNothing) {
  Settings S;
  cantFail(S.set("block-size", "a=64"));
  EXPECT_TRUE(errorToBool(S.set("block-size", "b=32,c=many").takeError()));
  ASSERT_EQ(S.BlockSize.Rules.size(), 1U);
  EXPECT_EQ(S.BlockSize.Rules[0].first.text(), "a");
  EXPECT_EQ(S.Given.size(), 1U);
}

TEST(Settings, EveryRowIsAVariable) {
  for (const Setting &Row : Setting::all()) {
    std::string Value = Row.Name == "show"    ? "problems"
                        : Row.Name == "names" ? "short"
                        : Row.Name == "cache" ? "folder"
                        : Row.Name == "allow" ? "oversubscription"
                                              : "1";
    std::string Entry = Row.variable() + "=" + Value + "\r";
    char *Environment[] = {Entry.data(), nullptr};
    Settings S;
    EXPECT_TRUE(S.readEnvironment(Environment).empty()) << Entry;
    ASSERT_EQ(S.Given.size(), 1U);
    EXPECT_EQ(S.Given[0].Name, Row.Name);
  }
}

TEST(Settings, PathsAndLevels) {
  Settings S;
  cantFail(S.set("records", "'~/occ records'\r"));
  EXPECT_TRUE(StringRef(S.Records).starts_with("/")) << S.Records;
  EXPECT_TRUE(StringRef(S.Records).ends_with("/occ records")) << S.Records;
  cantFail(S.set("opt-level", "-O3"));
  EXPECT_EQ(S.OptLevel, 3U);
}
