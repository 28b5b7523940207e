#include "Analysis/Analyze.h"
#include "Analysis/Precedence.h"
#include "gtest/gtest.h"
#include <algorithm>

using namespace llvm;
using namespace occ;
using Texts = std::vector<std::string>;

static KernelFacts seen(Evidence From, const char *Symbol = "k",
                        const char *Arch = "gfx90a") {
  KernelFacts F{From, Symbol};
  F.Target.Arch = Arch;
  return F;
}

static KernelFacts counted(Evidence From, unsigned Registers,
                           const char *Symbol = "k",
                           const char *Arch = "gfx90a") {
  KernelFacts F = seen(From, Symbol, Arch);
  (F.Target.isNvidia() ? F.Resources.Registers : F.Resources.VGPRs) = Registers;
  return F;
}

static Kernel only(FactSet Set, const Settings &S = {}) {
  std::vector<Kernel> Kernels = analyzeOne(std::move(Set), S);
  EXPECT_EQ(Kernels.size(), 1U);
  return Kernels.empty() ? Kernel() : Kernels.front();
}

TEST(Basis, FollowsFromEvidenceAndDoubts) {
  EXPECT_EQ(basisOf(std::nullopt, false, {}), Basis::Unknown);
  EXPECT_EQ(basisOf(Evidence::Binary, true, {}), Basis::Final);
  EXPECT_EQ(basisOf(Evidence::Trial, false, {}), Basis::Predicted);
  EXPECT_EQ(basisOf(Evidence::Trial, true, {}), Basis::Partial);
  EXPECT_EQ(basisOf(Evidence::JoinedCubins, false, {}), Basis::Estimated);
  EXPECT_EQ(basisOf(Evidence::Trial, false, {{DoubtKind::StandInRuntime}}),
            Basis::Estimated);
  EXPECT_EQ(basisOf(Evidence::Trial, true, {{DoubtKind::StandInRuntime}}),
            Basis::Partial);
}

TEST(Basis, NoDoubtAboutRegistersIsFinal) {
  for (size_t I = 0; I < std::size(DoubtKeys); ++I)
    EXPECT_EQ(basisOf(Evidence::Binary, false, {{DoubtKind(I)}}) ==
                  Basis::Final,
              DoubtKind(I) == DoubtKind::Recursion ||
                  DoubtKind(I) == DoubtKind::RoundedShared)
        << DoubtKeys[I].str();
}

TEST(Analysis, TheOrderOfArrivalDoesNotMatter) {
  FactList Facts = {seen(Evidence::InputIR, "k", "sm_90"),
                    seen(Evidence::Ptx, "k", "sm_90"),
                    counted(Evidence::JoinedCubins, 40, "k", "sm_90"),
                    counted(Evidence::Trial, 48, "k", "sm_90"),
                    seen(Evidence::PtxasLog, "k", "sm_90a")};
  Facts[0].Where = {"k.cu", 3};
  Facts[0].Compiler = "clang 22.1.8";
  Facts[1].Where = {"/elsewhere/k.cu", 4};
  Facts[1].Resources.SharedBytes = 4096;
  Facts[1].MaxBlockSize = 128;
  Facts[3].Compiler = "ptxas 13.0";
  Facts[3].Resources.SharedBytes = 1024;
  Facts[4].Resources.SpillStoreBytes = 8;
  auto ByEvidence = [](const KernelFacts &A, const KernelFacts &B) {
    return A.From < B.From;
  };
  do {
    Kernel K = only({Facts});
    ASSERT_EQ(K.Where, (SourceLine{"k.cu", 3}));
    ASSERT_EQ(K.Compiler, "clang 22.1.8");
    ASSERT_EQ(K.Target.Arch, "sm_90a");
    ASSERT_EQ(K.Resources.Registers, 48U);
    ASSERT_EQ(K.Resources.SharedBytes, 1024U);
    ASSERT_EQ(K.Resources.SpillStoreBytes, 8U);
    ASSERT_EQ(K.Launch.BlockSize, 128U);
    ASSERT_EQ(K.Basis, Basis::Predicted);
    ASSERT_EQ(K.Occupancy->Waves, 40U);
  } while (std::next_permutation(Facts.begin(), Facts.end(), ByEvidence));
}

TEST(Analysis, AFailureIsOnlyForKernelsWithoutNumbers) {
  FactList Facts = {seen(Evidence::InputIR, "lost"),
                    counted(Evidence::Trial, 8)};
  std::vector<Doubt> Doubts = {{DoubtKind::StandInRuntime},
                               {DoubtKind::Failed, "it crashed"}};
  std::vector<Kernel> Kernels = analyzeOne({Facts, Doubts}, {});
  ASSERT_EQ(Kernels.size(), 2U);
  EXPECT_EQ(Kernels[0].Doubts, std::vector{Doubts[0]});
  EXPECT_EQ(Kernels[0].Basis, Basis::Estimated);
  EXPECT_EQ(Kernels[1].Doubts, std::vector{Doubts[1]});
  EXPECT_EQ(Kernels[1].Basis, Basis::Unknown);
  EXPECT_FALSE(Kernels[1].Occupancy);

  // Without a failure, the compiler has dropped that kernel.
  EXPECT_EQ(only({Facts, {Doubts[0]}}).Symbol, "k");
}

TEST(Analysis, RecursionIsADoubtOnlyWhereTheBinaryDeniesIt) {
  for (bool Admits : {false, true}) {
    FactList Facts = {counted(Evidence::Binary, 8),
                      seen(Evidence::CodeGeneration)};
    Facts[0].Resources.DynamicStack = Admits;
    Facts[1].Recurses = true;
    EXPECT_EQ(only({Facts}).Doubts.size(), Admits ? 0U : 1U);
  }
}

TEST(Analysis, StaticNamesakesStayApart) {
  std::vector<Kernel> Kernels = analyzeOne(
      {{counted(Evidence::Binary, 8), counted(Evidence::Binary, 90)}}, {});
  ASSERT_EQ(Kernels.size(), 2U);
  EXPECT_NE(Kernels[0].Id, Kernels[1].Id);
  EXPECT_EQ(*Kernels[0].Resources.VGPRs + *Kernels[1].Resources.VGPRs, 98U);
}

TEST(Analysis, AdviceAddsToTheExplanation) {
  FactList Facts = {counted(Evidence::Binary, 8), seen(Evidence::Advice),
                    seen(Evidence::Advice), seen(Evidence::Explanation)};
  Facts[1].Explain = onlyHint({HintKind::Failed, "first trial"});
  Facts[2].Explain = onlyHint({HintKind::Failed, "second trial"});
  Facts[3].Explain = onlyHint({HintKind::Failed, "add -g"});
  Texts Details;
  Kernel K = only({Facts});
  for (const Hint &H : K.Explain->Hints)
    Details.push_back(H.Detail);
  EXPECT_EQ(Details, (Texts{"add -g", "first trial", "second trial"}));
}

TEST(Analysis, DynamicSharedMemory) {
  auto Uses = [](const char *Symbol, DynamicShared InPtx,
                 DynamicShared InCubin) {
    FactList Facts = {seen(Evidence::Ptx, Symbol, "sm_80"),
                      counted(Evidence::Binary, 8, Symbol, "sm_80")};
    Facts[0].DynamicShared = InPtx;
    Facts[1].DynamicShared = InCubin;
    return only({Facts}).isUpperBound();
  };
  const char *Region = "__omp_offloading_1_2_main_l3";
  EXPECT_FALSE(Uses("k", DynamicShared::Unseen, DynamicShared::Unseen));
  EXPECT_TRUE(Uses("k", DynamicShared::Unseen, DynamicShared::Possible));
  EXPECT_FALSE(Uses("k", DynamicShared::Absent, DynamicShared::Possible));
  // A callee in another file may refer to it.
  EXPECT_TRUE(Uses("k", DynamicShared::Absent, DynamicShared::Referenced));
  EXPECT_FALSE(
      Uses(Region, DynamicShared::Referenced, DynamicShared::Possible));
  EXPECT_TRUE(Uses(Region, DynamicShared::Requested, DynamicShared::Unseen));
}

TEST(Analysis, Origins) {
  struct Case {
    const char *Symbol, *Arch, *Compiler, *File;
    const char *Expected;
  };
  const Case Cases[] = {
      {"__omp_offloading_1_2__QMmPs_l3", "gfx90a", "clang 22.1.8", "",
       "m::s fortran openmp flang"},
      {"__omp_offloading_1_2_ext__l3", "sm_80", "ptxas 13.0", "",
       "ext fortran openmp "},
      {"__omp_offloading_1_2_ext__l3", "gfx90a", "flang 22.1.8", "ext.c",
       "ext_ c openmp clang"},
      {"flux$euler_$ck_L6_1", "gfx90a", "Cray clang", "",
       "euler::flux fortran  cray"},
      {"__omp_offloading_1_2_main_l3", "gfx90a", "Cray clang", "m.c",
       "main c openmp cray"},
      {"__euler_MOD_flux$_omp_fn$0", "sm_80", "", "",
       "euler::flux fortran  gcc"},
      {"axpy_21_gpu", "sm_80", "ptxas 13.0", "a.f90",
       "axpy fortran openacc pgi"},
      {"axpy_21_gpu", "sm_80", "ptxas 13.0", "a.cu", "axpy_21_gpu c++ cuda "},
      {"axpy_21_gpu", "sm_80", "clang 22.1.8", "", "axpy_21_gpu   clang"},
      {"axpy_21_gpu", "gfx90a", "", "", "axpy_21_gpu   "},
      {"_Z1kv", "gfx90a", "AMD clang 19.0.0git", "ported.cu",
       "k c++ hip clang"},
  };
  for (const Case &C : Cases) {
    KernelFacts F = counted(Evidence::Binary, 8, C.Symbol, C.Arch);
    F.Compiler = C.Compiler;
    F.Where.File = C.File;
    Kernel K = only({{F}});
    EXPECT_EQ((K.Name + " " + LanguageKeys[unsigned(K.Origin.Language)] + " " +
               ModelKeys[unsigned(K.Origin.Model)] + " " +
               ProducerKeys[unsigned(K.Origin.Producer)])
                  .str(),
              C.Expected);
  }
}

TEST(Analysis, DebugInfoOutranksTheSymbol) {
  FactList Facts = {counted(Evidence::Binary, 8, "p_$ck_L36_3")};
  EXPECT_EQ(only({Facts}).Where.Line, 36U);
  Facts.push_back({Evidence::DebugInfo, "p_$ck_L36_3", {"p.fypp", 12}});
  EXPECT_EQ(only({Facts}).Where, (SourceLine{"p.fypp", 12}));
}

TEST(Analysis, SettingsFilterAndLaunch) {
  Settings S;
  cantFail(S.set("filter", "a,none"));
  cantFail(S.set("block-size", "a=64,b=128"));
  Analysis Result = analyze({{{counted(Evidence::Binary, 8, "a"),
                               counted(Evidence::Binary, 8, "b")}}},
                            S);
  ASSERT_EQ(Result.Kernels.size(), 1U);
  EXPECT_EQ(Result.Kernels[0].Launch.BlockSize, 64U);
  EXPECT_TRUE(Result.Matched.contains("b"));
  EXPECT_FALSE(Result.Matched.contains("none"));
}

TEST(Analysis, TheBuildsOwnCodeOvertakesItsTrial) {
  for (unsigned Tried : {40, 48}) {
    KernelFacts Generated{Evidence::CodeGeneration, "k"};
    Generated.Resources.CalleeSpillStores = 3;
    Kernel K = only({{counted(Evidence::Trial, Tried), Generated,
                      counted(Evidence::Trial, 8, "dropped"),
                      counted(Evidence::Binary, 40)},
                     {{DoubtKind::OtherLLVM}}});
    EXPECT_EQ(K.Basis, Basis::Final);
    EXPECT_EQ(K.Resources.VGPRs, 40U);
    EXPECT_EQ(K.Resources.CalleeSpillStores, Tried == 40 ? Count(3) : Count());
  }
}

TEST(Analysis, ARecordsOccupancyStands) {
  Kernel Old =
      only({{counted(Evidence::Binary, 8, "__omp_offloading_1_2__QMmPs_l3")}});
  Old.Occupancy->Waves = 7;
  FactSet Record{{}, {}, "old.json", FactSet::Place::Record, {Old}};

  Settings S;
  cantFail(S.set("filter", "S"));
  Kernel Read = only(Record, S);
  EXPECT_EQ(Read.Occupancy->Waves, 7U);
  cantFail(S.set("block-size", "M::S=64"));
  EXPECT_EQ(only(Record, S).Occupancy->Waves, 32U);
}
