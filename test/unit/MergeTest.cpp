#include "Analysis/Merge.h"
#include "Analysis/Identity.h"
#include "gtest/gtest.h"
#include <set>

using namespace occ;
using Ids = std::vector<std::string>;

static KernelList one(const std::string &Input, const char *Symbol, Basis B,
                      unsigned VGPRs, const std::string &File = "") {
  KernelList List{{Kernel()}, Input, FactSet::Place::Embedded};
  if (llvm::StringRef(Input).ends_with(".json"))
    List.In = FactSet::Place::Record;
  Kernel &K = List.Kernels[0];
  K.Symbol = Symbol;
  K.Target.Arch = "gfx90a";
  K.Basis = B;
  K.Resources.VGPRs = VGPRs;
  K.Where.File = File;
  identify(List.Kernels);
  return List;
}

static Ids idsOf(std::vector<KernelList> Lists) {
  Ids Found;
  for (const Kernel &K : mergeKernels(std::move(Lists)))
    Found.push_back(K.Id);
  return Found;
}

TEST(Merge, KeepsTheBestAndWhatTheOthersKnew) {
  for (unsigned Recorded : {40, 41}) {
    KernelList Record = one("r.json", "k", Basis::Predicted, Recorded, "k.cl");
    Record.Kernels[0].Where.Line = 7;
    Record.Kernels[0].Resources.CalleeSpillStores = 3;
    Record.Kernels[0].Explain.emplace();
    std::vector<Kernel> Merged =
        mergeKernels({Record, one("k.o", "k", Basis::Partial, 8),
                      one("app", "k", Basis::Final, 40)});
    ASSERT_EQ(Merged.size(), 1U);
    const Kernel &K = Merged[0];
    EXPECT_EQ(K.Basis, Basis::Final);
    EXPECT_EQ(K.Resources.VGPRs, 40U);
    EXPECT_EQ(K.Where, (SourceLine{"k.cl", 7}));
    EXPECT_EQ(K.Explain.has_value(), Recorded == 40);
    EXPECT_EQ(K.Resources.CalleeSpillStores.has_value(), Recorded == 40);
  }
}

TEST(Merge, FinalResultsThatDisagreeStay) {
  EXPECT_EQ(idsOf({one("/x/debug/app", "k", Basis::Final, 90),
                   one("/x/release/app", "k", Basis::Final, 40)}),
            (Ids{"k@debug/app", "k@release/app"}));
}

TEST(Merge, ATemplateInstanceIsOne) {
  EXPECT_EQ(idsOf({one("a.o", "_Z1tIfEvv", Basis::Final, 8, "a.hip"),
                   one("b.o", "_Z1tIfEvv", Basis::Final, 8, "b.hip")}),
            Ids{"_Z1tIfEvv"});
}

TEST(Merge, TwoProgramsKeepTheirMains) {
  EXPECT_EQ(idsOf({one("a", "MAIN__._omp_fn.0", Basis::Final, 24),
                   one("b", "MAIN__._omp_fn.0", Basis::Final, 24)}),
            (Ids{"MAIN__@a#1", "MAIN__@b#1"}));
}

TEST(Merge, RecordsFindTheirOwnStaticKernels) {
  std::vector<Kernel> Merged =
      mergeKernels({one("app", "_ZL1kv", Basis::Final, 10),
                    one("app", "_ZL1kv", Basis::Final, 20),
                    one("b.json", "_ZL1kv", Basis::Predicted, 20, "b/k.hip"),
                    one("a.json", "_ZL1kv", Basis::Predicted, 10, "a/k.hip")});
  ASSERT_EQ(Merged.size(), 2U);
  EXPECT_EQ(Merged[0].Id, "_ZL1kv@a/k.hip");
  EXPECT_EQ(Merged[0].Resources.VGPRs, 10U);
  EXPECT_EQ(Merged[1].Id, "_ZL1kv@b/k.hip");
  EXPECT_EQ(Merged[1].Basis, Basis::Final);
}

TEST(Merge, TargetFeaturesSeparateOnlyWhereKnown) {
  KernelList On = one("app", "k", Basis::Final, 8), Off = On;
  On.Kernels[0].Target.Arch = "gfx90a:xnack+";
  Off.Kernels[0].Target.Arch = "gfx90a:xnack-";
  EXPECT_EQ(idsOf({On, Off, one("k.o", "k", Basis::Predicted, 8)}),
            (Ids{"k", "k"}));
}

TEST(Merge, ThousandsOfNamesakesPairUp) {
  constexpr unsigned Files = 5000;
  std::vector<KernelList> Lists;
  for (unsigned I = 0; I < Files; ++I) {
    std::string Folder = "src/" + std::to_string(I);
    Lists.push_back(
        one(Folder + ".json", "k", Basis::Predicted, 8, Folder + "/k.cl"));
    Lists.push_back(one(Folder + ".o", "k", Basis::Final, 8, Folder + "/k.cl"));
  }
  Ids Found = idsOf(std::move(Lists));
  EXPECT_EQ(Found.size(), Files);
  EXPECT_EQ(std::set(Found.begin(), Found.end()).size(), Files);
  EXPECT_EQ(Found[0], "k@0/k.cl");
}
