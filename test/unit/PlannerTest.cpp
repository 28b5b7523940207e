// The planner, with a function in the place of the worker.

#include "Trial/Planner.h"
#include "Trial/Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <deque>
#include <map>
#include <mutex>

using namespace llvm;
using namespace occ;
using Texts = std::vector<std::string>;

namespace {
class Planner : public testing::Test {
  std::deque<Piece> Pieces;
  std::mutex Lock;

  /// A module here is words: its chip, then +DEFINED, -NEEDED and "kernel".
  static ModuleSurvey surveyOf(StringRef Module) {
    ModuleSurvey Survey;
    Survey.Arch = Module.split(' ').first;
    for (StringRef Word : split(Module, ' ')) {
      Survey.HasKernels |= Word == "kernel";
      if (Word.starts_with("+") || Word.starts_with("-"))
        (Word.front() == '+' ? Survey.Strong : Survey.Undefined)
            .push_back(Word.drop_front().str());
    }
    return Survey;
  }

  /// A job fails if one of its inputs has the word "broken".
  JobResult work(const Job &J) {
    JobResult Result(J);
    if (J.Kind == JobKind::Survey) {
      ++Surveys;
      for (auto [Survey, Input] : zip_equal(Result.Modules, J.Inputs))
        Survey = surveyOf(Input.Bytes);
      if (any_of(J.Inputs,
                 [](const JobInput &I) { return I.Bytes.contains("garbled"); }))
        Result.fail("not valid IR");
      return Result;
    }
    Texts Names;
    for (const JobInput &Input : J.Inputs)
      Names.push_back(Input.Report ? Input.Name : "(" + Input.Name + ")");
    if (any_of(J.Inputs,
               [](const JobInput &I) { return I.Bytes.contains("broken"); }))
      Result.fail("it crashed");
    else
      for (FactSet &Set : Result.Facts)
        Set.add({{Evidence::Trial, "k"}});
    std::lock_guard<std::mutex> Guard(Lock);
    Jobs[join(Names, " ") + (J.Arch.empty() ? "" : " for " + J.Arch)].push_back(
        J);
    return Result;
  }

protected:
  std::vector<UnfinishedImage> Images;
  std::map<std::string, std::vector<Job>> Jobs;
  Messages Said;
  std::atomic<unsigned> Surveys = 0;

  void add(const char *Name, StringRef Bytes, Format Kind = Format::Bitcode,
           Host In = Host::Object) {
    Pieces.push_back({Bytes, Name, In});
    Images.push_back(
        {{Kind, Bytes, nullptr}, &Pieces.back(), hash_value(Bytes), false});
  }

  /// The jobs that ran, by their inputs. Those that are only linked are in
  /// brackets.
  Texts run(const char *Arch = "", const CompileCommand *Command = nullptr) {
    Settings Default;
    auto Work = [&](const Job &J, unsigned) { return work(J); };
    runTrials(Images, {Default, Arch, Command, Work}, ProgressLine(false),
              Said);
    Texts Ran;
    append_range(Ran, make_first_range(Jobs));
    return Ran;
  }
};
} // namespace

TEST_F(Planner, LinksWhatBelongsTogether) {
  add("a.o", "gfx90a kernel -work");
  add("b.o", "gfx90a kernel +other");
  add("work.o", "gfx90a +work");
  add("unused.o", "gfx90a +unused");
  add("c.o", "gfx942 kernel -work");
  EXPECT_EQ(run(), (Texts{"a.o b.o (work.o)", "c.o"}));
  EXPECT_TRUE(Images[0].Found.hasCode());
  EXPECT_FALSE(Images[2].Found.hasCode());
}

TEST_F(Planner, KeepsProgramsApart) {
  add("one/k.o", "gfx90a kernel +k -work +one");
  add("two/k.o", "gfx90a kernel +k -work +two");
  add("one/work.o", "gfx90a +work +in_one");
  add("two/work.o", "gfx90a +work +in_two");
  EXPECT_EQ(run(), (Texts{"one/k.o (one/work.o)", "two/k.o (two/work.o)"}));
}

TEST_F(Planner, CompilesARepeatedImageOnce) {
  add("k.o", "gfx90a kernel +k");
  add("libk.a(k.o)", "gfx90a kernel +k");
  EXPECT_EQ(run(), Texts{"k.o"});
}

TEST_F(Planner, RetargetsOnlyAFileThatLacksTheChip) {
  add("both.o", "gfx90a kernel +a");
  add("both.o", "gfx942 kernel +a");
  add("old.o", "gfx908 kernel +a");
  add("nvidia.o", "sm_80 kernel");
  EXPECT_EQ(run("gfx942"), (Texts{"both.o", "old.o for gfx942"}));
  EXPECT_FALSE(Images[0].Found.hasCode());
}

TEST_F(Planner, RetriesAFailedLinkOneByOne) {
  add("good.o", "gfx90a kernel");
  add("bad.o", "gfx90a kernel broken");
  EXPECT_EQ(run(), (Texts{"bad.o", "good.o", "good.o bad.o"}));
  EXPECT_EQ(Said.Errors, Texts{"bad.o: it crashed"});
  EXPECT_EQ(Said.Warnings,
            Texts{"good.o and 1 more: reported unlinked, because it crashed"});
  EXPECT_EQ(Images[0].Found.Doubts,
            (std::vector<Doubt>{{DoubtKind::TriedApart, "it crashed"}}));
  EXPECT_EQ(Images[1].Found.Doubts,
            (std::vector<Doubt>{{DoubtKind::Failed, "it crashed"}}));
}

TEST_F(Planner, GivesEachChipItsOwnOptions) {
  add("k.o", "gfx90a kernel");
  add("k.o", "gfx942 kernel");
  CompileCommand Command({"mpicc", "-O3", "-Xarch_gfx942", "-O1"}, "");
  run("", &Command);
  ASSERT_EQ(Jobs["k.o"].size(), 2U);
  for (const Job &J : Jobs["k.o"])
    EXPECT_EQ(J.Options.Level,
              J.Inputs[0].Bytes.starts_with("gfx942") ? 1U : 3U);
}

TEST_F(Planner, PtxInsideAProgramGetsNoOptionsForPtxas) {
  add("k.ptx", ".version 8.0\n.target sm_80\n.entry a", Format::Ptx,
      Host::None);
  add("k.o", ".version 8.0\n.target sm_80\n.entry b", Format::Ptx);
  add("new.o", ".version 8.8\n.target sm_100\n.entry c", Format::Ptx);
  CompileCommand Command({"nvcc", "-maxrregcount=40"}, "nvcc");
  ASSERT_EQ(run("sm_90", &Command),
            (Texts{"k.o for sm_90", "k.ptx for sm_90"}));
  EXPECT_EQ(Jobs["k.ptx for sm_90"][0].Options.PtxasOptions,
            Texts{"--maxrregcount=40"});
  EXPECT_EQ(Jobs["k.o for sm_90"][0].Options.PtxasOptions, Texts{});
}

TEST(Protocol, ACheckpointThatIsCutShortIsLeftOut) {
  Checkpoint First, Second;
  First.Step = "the trial link";
  First.Facts = {{0, {Evidence::InputIR, "k\xff", {"k.cl", 3}}}};
  First.Facts[0].second.Explain.emplace().Peak.emplace().Live = 7;
  Second.Problem = "late";
  std::string Bytes = encodeCheckpoint(First),
              Whole = Bytes + encodeCheckpoint(Second);
  ASSERT_EQ(decodeCheckpoints(Whole).size(), 2U);
  // The text of the problem is followed by padding.
  for (size_t Size = Bytes.size(); Size < Whole.rfind("late") + strlen("late");
       ++Size) {
    std::vector<Checkpoint> Read =
        decodeCheckpoints(StringRef(Whole).take_front(Size));
    ASSERT_EQ(Read.size(), 1U);
    EXPECT_EQ(Read[0].Facts[0].second.Symbol, "k\xff");
    EXPECT_EQ(Read[0].Facts[0].second.Explain->Peak->Live, 7U);
  }
}

TEST_F(Planner, SurveysManyModulesInFewJobs) {
  std::deque<std::string> Modules;
  for (unsigned I = 0; I < 100; ++I)
    add("k.o", Modules.emplace_back("gfx90a kernel +k" + utostr(I)));
  EXPECT_EQ(run().size(), 1U);
  EXPECT_LE(Surveys, 4U);
}

TEST_F(Planner, BlamesAFailedSurveyOnItsModuleAlone) {
  add("a.o", "gfx90a kernel +a");
  add("b.o", "gfx90a garbled");
  add("c.o", "gfx90a kernel +c");
  EXPECT_EQ(run(), Texts{"a.o c.o"});
  EXPECT_EQ(Said.Errors, Texts{"b.o: not valid IR"});
}
