// A committed baseline stays readable: after any release, and after any editor.

#include "Record/RecordReader.h"
#include "Support/Files.h"
#include "Words/RecordWriter.h"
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

static std::string edited(StringRef Text, StringRef From, StringRef To) {
  EXPECT_TRUE(Text.contains(From)) << From.str();
  SmallVector<StringRef> Parts;
  Text.split(Parts, From);
  return join(Parts, To);
}

/// Whether \p New has each key of \p Old with the same value.
static bool holdsAllOf(const json::Value &Old, const json::Value *New) {
  if (const json::Object *Members = Old.getAsObject())
    return New && New->getAsObject() &&
           all_of(*Members, [&](const auto &Member) {
             return holdsAllOf(Member.second,
                               New->getAsObject()->get(Member.first));
           });
  if (const json::Array *Items = Old.getAsArray())
    return New && New->getAsArray() &&
           New->getAsArray()->size() == Items->size() &&
           all_of(zip_equal(*Items, *New->getAsArray()), [](const auto &Pair) {
             return holdsAllOf(std::get<0>(Pair), &std::get<1>(Pair));
           });
  return New && Old == *New;
}

TEST(Migration, NoReleasesRecordLosesAValue) {
  for (StringRef Name :
       {"record-v1.json", "record-v1-origin.json", "record-v1-causes.json"}) {
    std::string Migrated = rewritten(fixture(Name));
    json::Value Parsed = cantFail(json::parse(Migrated));
    EXPECT_TRUE(holdsAllOf(cantFail(json::parse(fixture(Name))), &Parsed))
        << Migrated;
    EXPECT_EQ(rewritten(Migrated), Migrated);
  }
}

TEST(Migration, TheFirstReleaseGetsTodaysForm) {
  std::vector<Kernel> Kernels = cantFail(readRecord(fixture())).Kernels;
  const Kernel &Flux = Kernels.front();
  EXPECT_EQ(Flux.Origin.Language, Language::Fortran);
  EXPECT_TRUE(Flux.AreCausesUnknown);
  EXPECT_EQ(Flux.Explain->Tried.at(0).ForBlockSize, Flux.Launch.BlockSize);
  EXPECT_TRUE(any_of(
      Kernels, [](const Kernel &K) { return K.hasDoubt(DoubtKind::Other); }));
}

TEST(Migration, NvccsHashLeavesTheNameAndTheId) {
  auto Read = [](const std::string &Hash) {
    std::string Scope = "_INTERNAL_" + Hash + "_4_k_cu_main",
                Symbol = "_ZN" + utostr(Scope.size()) + Scope + "4stepEPf";
    return cantFail(
               readRecord(
                   R"({"format": "occ-remarks", "version": 1, "kernels": [{"arch": "sm_80", "id": ")" +
                   Symbol + R"(", "symbol": ")" + Symbol + R"(", "name": ")" +
                   Scope + R"(::step"}]})"))
        .Kernels.front();
  };
  EXPECT_EQ(Read("3697d54f").Id, Read("00c0ffee").Id);
  EXPECT_EQ(Read("3697d54f").Name, Read("00c0ffee").Name);
}

TEST(Migration, TheSecondReleasesAdviceGetsItsRisk) {
  Record Read = cantFail(readRecord(fixture("record-v1-causes.json")));
  const TriedAdvice &Advice = Read.Kernels.back().Explain->Tried.front();
  EXPECT_EQ(Advice.Kind, "oversubscription");
  EXPECT_EQ(Advice.Risk, Risk::Results);
}

TEST(Baseline, ByteOrderMarkAndLineEnds) {
  std::string Windows = edited(fixture(), "\n", "\r\n");
  EXPECT_EQ(rewritten(Windows), rewritten(fixture()));
  EXPECT_EQ(rewritten("\xEF\xBB\xBF" + Windows), rewritten(fixture()));
  std::string Wide = "\xFF\xFE";
  for (char C : Windows)
    Wide += {C, '\0'};
  EXPECT_EQ(rewritten(Wide), rewritten(fixture()));
}

TEST(Baseline, KeysReorderedAndReformatted) {
  // LLVM prints an object on one line, with its keys sorted.
  std::string Sorted = formatv("{0}", cantFail(json::parse(fixture())));
  ASSERT_GT(Sorted.find("\"version\""), Sorted.find("\"kernels\""));
  EXPECT_EQ(rewritten(Sorted), rewritten(fixture()));
  EXPECT_EQ(rewritten(edited(fixture(), "  \"", "\t\"")), rewritten(fixture()));
  EXPECT_EQ(rewritten(edited(fixture(), ": 122,", ": 1.22e2,")),
            rewritten(fixture()));
}

TEST(Baseline, UnknownKeysAreIgnored) {
  EXPECT_EQ(rewritten(edited(
                fixture(), "\"arch\":", "\"why\": {\"see\": [1]}, \"arch\":")),
            rewritten(fixture()));
}

TEST(Baseline, KindsFromALaterReleaseAreNoError) {
  Record Read = cantFail(readRecord(edited(
      fixture(), "\"arch\":",
      R"("origin": {"language": "julia", "model": "cuda"}, "doubts": [{"kind": "new", "detail": "why"}], "arch":)")));
  EXPECT_EQ(Read.Kernels[0].Origin.Language, Language::Unknown);
  EXPECT_EQ(Read.Kernels[0].Origin.Model, Model::CUDA);
  EXPECT_EQ(Read.Kernels[0].Doubts,
            (std::vector<Doubt>{{DoubtKind::Other, "why"}}));
}

TEST(Baseline, ConflictMarkerIsNamed) {
  for (StringRef Marker : {"<<<<<<< HEAD", "=======", "||||||| b", ">>>>>>> b"})
    EXPECT_EQ(rewritten(edited(fixture(), "  \"kernels\"",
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
  EXPECT_TRUE(StringRef(rewritten(edited(fixture(), ": 122,", ": -1,")))
                  .starts_with("kernels[0].resources.vgprs is not a whole"));
}

TEST(Baseline, BadSyntaxInAKernelIsPlacedInTheFile) {
  std::string Text = edited(fixture(), "\"line\": 41,", "\"line\": 41");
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
