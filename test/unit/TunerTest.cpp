// The search for flags, with a function in the place of the trials.

#include "Experiments/Tuner.h"
#include "Analysis/Causes.h"
#include "Analysis/Evaluate.h"
#include "Views/Views.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace occ;
using Kernels = std::vector<Kernel>;
using Words = std::vector<std::string>;

/// A combined loop in the file NAME.o. With \p Threshold, its body is a call.
static Kernel kernel(const std::string &Name, unsigned VGPRs,
                     Count Threshold = {}, unsigned Spills = 0) {
  Kernel K;
  K.Id = K.Name = Name;
  K.Input = Name + ".o";
  K.Target.Arch = "gfx90a";
  K.Basis = Basis::Predicted;
  K.Launch.MaxBlockSize = 256;
  K.Resources.VGPRs = VGPRs;
  K.Resources.VGPRSpills = Spills;
  K.Resources.ScratchBytes = 4 * Spills;
  K.Resources.BodyCalls = Threshold ? Count(1) : Count();
  K.Levers = {true, 22, Threshold, true};
  evaluate(K);
  findCauses(K);
  return K;
}

static unsigned thresholdIn(const Variation &V) {
  unsigned Threshold = 0;
  for (StringRef Option : V.LLVMOptions)
    if (Option.consume_front("-inline-threshold="))
      Option.getAsInteger(10, Threshold);
  return Threshold;
}

static Tuning tuned(function_ref<Kernels(const Variation &)> Measure,
                    const TuneOptions &Options = {}) {
  return tune(Measure, Options, ProgressLine(false));
}

static std::string textOf(const Tuning &T) {
  std::string Text;
  raw_string_ostream OS(Text);
  printTuning(OS, T, {});
  return Text;
}

TEST(Tuner, StopsBelowTheThresholdThatHarmsAKernel) {
  Tuning T = tuned([](const Variation &V) {
    return Kernels{thresholdIn(V) >= 300 ? kernel("small", 40)
                                         : kernel("small", 200, 300),
                   thresholdIn(V) >= 900 ? kernel("large", 200)
                                         : kernel("large", 160, 900)};
  });
  ASSERT_EQ(T.Advised.size(), 1U);
  EXPECT_EQ(T.Advised[0].Flags.Link,
            (Words{"-Xoffload-linker", "-mllvm=-inline-threshold=300"}));
  ASSERT_EQ(T.Rejected.size(), 1U);
  EXPECT_EQ(T.Rejected[0].Losers, Words{"large"});
  EXPECT_TRUE(StringRef(textOf(T)).contains("but large would lose"));
}

TEST(Tuner, AdvisesAPromiseOnRequestAndOnlyForTheFilesThatItHelps) {
  auto Measure = [](const Variation &V) {
    return Kernels{
        kernel("wins", is_contained(V.Oversubscribed, "wins.o") ? 64 : 200),
        kernel("loses", is_contained(V.Oversubscribed, "loses.o") ? 128 : 96)};
  };
  EXPECT_FALSE(StringRef(textOf(tuned(Measure))).contains("oversubscription"));
  TuneOptions Allowing;
  Allowing.AllowsOversubscription = true;
  Tuning T = tuned(Measure, Allowing);
  ASSERT_EQ(T.Advised.size(), 1U);
  EXPECT_EQ(T.Advised[0].Files, Words{"wins.o"});
  std::string Text = textOf(T);
  EXPECT_TRUE(StringRef(Text).contains("Compile only wins.o with: -fopenmp-"));
  EXPECT_TRUE(StringRef(Text).contains("These flags promise"));
}

TEST(Tuner, NewSpillsAreNoGainUnlessAskedFor) {
  auto Measure = [](const Variation &V) {
    return Kernels{is_contained(V.LLVMOptions, "-disable-lsr")
                       ? kernel("k", 64, {}, 9)
                       : kernel("k", 128)};
  };
  EXPECT_TRUE(tuned(Measure).WorthTiming.empty());
  TuneOptions Lenient;
  Lenient.AllowSpills = true;
  EXPECT_EQ(tuned(Measure, Lenient).WorthTiming.size(), 1U);
}

TEST(Tuner, ATradeOfSpeedIsOnlyWorthTiming) {
  for (const char *Option : {"-disable-lsr", "-disable-machine-licm",
                             "-amdgpu-sched-strategy=iterative-minreg"}) {
    Tuning T = tuned([&](const Variation &V) {
      return Kernels{
          kernel("k", is_contained(V.LLVMOptions, Option) ? 64 : 128)};
    });
    EXPECT_TRUE(T.Advised.empty());
    EXPECT_EQ(T.MeanAfter, 50);
    ASSERT_EQ(T.WorthTiming.size(), 1U);
    EXPECT_EQ(T.WorthTiming[0].Flags.Link.back(),
              std::string("-mllvm=") + Option);
    EXPECT_TRUE(StringRef(textOf(T)).contains("k 50% -> 100%"));
  }
}

TEST(Tuner, AFailedTrialIsNoCure) {
  Tuning T = tuned([](const Variation &V) {
    return V.empty() ? Kernels{kernel("a", 128), kernel("b", 200)}
                     : Kernels{kernel("a", 64)};
  });
  EXPECT_TRUE(T.Advised.empty());
  EXPECT_TRUE(StringRef(textOf(T)).contains("No flag that was tried helps"));
}

/// A kernel with these VGPRs in the two orders of a link.
static Kernel inBothOrders(unsigned Given, unsigned Opposite) {
  Kernel K = kernel("b", Given);
  Resources Other = kernel("b", Opposite).Resources;
  K.Levers->Programs = {{"as given", K.Resources}, {"opposite", Other}};
  K.Alternatives = {{Influence::LinkOrder, Other}};
  evaluate(K);
  return K;
}

TEST(Tuner, NoKernelLosesInEitherOrderOfTheLink) {
  // The upper end falls; or the range stays, and its ends change places.
  for (unsigned Opposite : {128, 96}) {
    Tuning T = tuned([&](const Variation &V) {
      return thresholdIn(V)
                 ? Kernels{kernel("a", 64), inBothOrders(128, Opposite)}
                 : Kernels{kernel("a", 200, 300), inBothOrders(96, 128)};
    });
    EXPECT_TRUE(T.Advised.empty());
    ASSERT_EQ(T.Rejected.size(), 1U);
    EXPECT_EQ(T.Rejected[0].Losers, Words{"b"});
  }
}

TEST(Tuner, AKernelThatDoesNotCountMustNotLose) {
  TuneOptions Options;
  Options.Counts = [](const Kernel &K) { return K.Name == "wanted"; };
  Tuning T = tuned(
      [](const Variation &V) {
        bool Has = is_contained(V.LLVMOptions, "-disable-lsr");
        return Kernels{kernel("wanted", Has ? 96 : 128),
                       kernel("other", Has ? 200 : 8)};
      },
      Options);
  EXPECT_EQ(T.MeanBefore, 50);
  EXPECT_TRUE(T.Advised.empty());
  ASSERT_EQ(T.Rejected.size(), 1U);
  EXPECT_EQ(T.Rejected[0].Losers, Words{"other"});
}
