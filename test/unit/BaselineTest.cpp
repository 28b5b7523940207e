// A committed baseline stays readable: after any release, and after any editor.

#include "Record/RecordFormat.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace occ;

/// The fixtures are frozen: a later release adds others, and leaves these
/// alone.
static std::string fixture(StringRef Name = "record-v1.json") {
  return cantFail(readFile(OCC_TEST_DATA "/" + Name))->getBuffer().str();
}

/// The record as it is written again, or the error.
static std::string rewritten(StringRef Text) {
  Expected<Record> Read = readRecord(Text);
  if (!Read)
    return toString(Read.takeError());
  std::string Result;
  raw_string_ostream OS(Result);
  writeRecord(OS, Read->Kernels, Read->Step);
  return Result;
}

static std::string replaced(StringRef Text, StringRef From, StringRef To) {
  EXPECT_TRUE(Text.contains(From)) << From.str();
  SmallVector<StringRef> Parts;
  Text.split(Parts, From);
  return join(Parts, To);
}

TEST(Baseline, Version1LosesNoKey) {
  for (StringRef Name : {"record-v1.json", "record-v1-origin.json"})
    EXPECT_EQ(rewritten(fixture(Name)), fixture(Name));
}

TEST(Baseline, ByteOrderMarkAndLineEnds) {
  std::string Windows = replaced(fixture(), "\n", "\r\n");
  EXPECT_EQ(rewritten(Windows), fixture());
  EXPECT_EQ(rewritten("\xEF\xBB\xBF" + Windows), fixture());
  std::string Wide = "\xFF\xFE";
  for (char C : Windows)
    Wide += {C, '\0'};
  EXPECT_EQ(rewritten(Wide), fixture());
}

TEST(Baseline, KeysReorderedAndReformatted) {
  // LLVM prints an object on one line, with its keys sorted.
  std::string Sorted = formatv("{0}", cantFail(json::parse(fixture())));
  ASSERT_GT(Sorted.find("\"version\""), Sorted.find("\"kernels\""));
  EXPECT_EQ(rewritten(Sorted), fixture());
  EXPECT_EQ(rewritten(replaced(fixture(), "  \"", "\t\"")), fixture());
  EXPECT_EQ(rewritten(replaced(fixture(), ": 122,", ": 1.22e2,")), fixture());
}

TEST(Baseline, UnknownKeysAreIgnored) {
  EXPECT_EQ(rewritten(replaced(
                fixture(), "\"arch\":", "\"why\": {\"see\": [1]}, \"arch\":")),
            fixture());
}

TEST(Baseline, KindsFromALaterReleaseAreNoError) {
  Record Read = cantFail(readRecord(replaced(
      fixture(), "\"arch\":",
      R"("origin": {"language": "julia", "model": "cuda"}, "doubts": [{"kind": "new", "detail": "why"}], "arch":)")));
  EXPECT_EQ(Read.Kernels[0].Origin.Language, Language::Unknown);
  EXPECT_EQ(Read.Kernels[0].Origin.Model, Model::CUDA);
  EXPECT_EQ(Read.Kernels[0].Doubts,
            (std::vector<Doubt>{{DoubtKind::Other, "why"}}));
}

TEST(Baseline, ConflictMarkerIsNamed) {
  for (StringRef Marker : {"<<<<<<< HEAD", "=======", "||||||| b", ">>>>>>> b"})
    EXPECT_EQ(rewritten(replaced(fixture(), "  \"kernels\"",
                                 (Marker + "\n  \"kernels\"").str())),
              "line 4 is a merge conflict marker: resolve the conflict");
}

TEST(Baseline, NewerVersionIsNamed) {
  EXPECT_EQ(rewritten(R"({"kernels": {}, "format": "occ-remarks",
                          "version": 2})"),
            "version is 2, and this release reads format version 1: a newer "
            "occ-remarks is needed");
}

TEST(Baseline, BadValueIsPlaced) {
  EXPECT_TRUE(StringRef(rewritten(replaced(fixture(), ": 122,", ": -1,")))
                  .starts_with("kernels[0].resources.vgprs is not a whole"));
}

TEST(Baseline, BadSyntaxInAKernelIsPlacedInTheFile) {
  std::string Text = replaced(fixture(), "\"line\": 41,", "\"line\": 41");
  EXPECT_TRUE(StringRef(rewritten(Text)).starts_with("not valid JSON: [11:"))
      << rewritten(Text);
}

TEST(Baseline, KernelsMustBeAListOfObjects) {
  auto With = [](const std::string &Kernels) {
    return rewritten(R"({"format": "occ-remarks", "version": 1, "kernels": )" +
                     Kernels + "}");
  };
  EXPECT_EQ(With("null"), "kernels is missing");
  EXPECT_EQ(With(R"({"a": {}})"), "kernels is not a list");
  for (const char *List : {"[7]", "[[7]]", "[[]]"})
    EXPECT_EQ(With(List), "kernels is not an object");
}
