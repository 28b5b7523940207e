#include "Experiments/Advisor.h"
#include "Analysis/Analyze.h"
#include "Experiments/Experiment.h"
#include <map>

using namespace llvm;
using namespace occ;

/// By the input's index and the symbol.
using Kernels = std::map<std::pair<size_t, std::string>, Kernel>;

static Kernels kernelsOf(const Job &J, const JobResult &Result) {
  Kernels All;
  for (size_t I = 0; I < Result.Facts.size(); ++I) {
    FactSet Set = Result.Facts[I];
    Set.Input = J.Inputs[I].Name;
    if (I == 0)
      Set.add(J.Known);
    for (Kernel &K : analyzeOne(std::move(Set), J.Settings))
      All.emplace(std::make_pair(I, K.Symbol), K);
  }
  return All;
}

namespace {
class Advisor {
  using Entry = Kernels::value_type;
  function_ref<JobResult(const Job &)> Run;
  JobResult &Result;
  const Kernels Before;
  Job Trial;

  /// A kernel is missing from the result if the trial has failed.
  Kernels measure(const Variation &C) {
    Trial.Trying = C;
    JobResult Outcome = Run(Trial);
    append_range(Result.Transcript, Outcome.Transcript);
    Kernels After =
        Outcome.Problem.empty() ? kernelsOf(Trial, Outcome) : Kernels();
    for (auto Next = After.begin(); Next != After.end();)
      Next = Next->second.Occupancy ? std::next(Next) : After.erase(Next);
    return After;
  }

  void report(const Entry &About, const Experiment &E, const Variation &C,
              const Kernel &After, unsigned Limit = 0) {
    const Kernel &K = About.second;
    TriedAdvice Advice{E.Kind.str(), Limit, After.Occupancy->Waves,
                       After.Resources, ""};
    Advice.ForBlockSize = K.Launch.BlockSize;
    Advice.ForDynamicSharedBytes = K.Launch.DynamicSharedBytes.value_or(0);
    Advice.Risk = E.Risk;
    if (gains(K, After))
      Advice.Flags = flagsFor(C, K);
    KernelFacts Facts{Evidence::Advice, K.Symbol};
    Facts.Explain.emplace().Tried = {Advice};
    Result.Facts[About.first.first].add({Facts});
  }

  /// Each kernel gets the least threshold that does it. A body can turn out to
  /// need more, once the one inside it has been inlined.
  void tryInlining() {
    constexpr unsigned Apart = 4, InAll = 7;
    const Experiment &E = Experiment::inlining();
    Kernels Needy;
    for (const Entry &One : Before)
      if (E.appliesTo(One.second))
        Needy.insert(One);
    auto Need = [](const Kernel &K) {
      return K.Levers->InlineThreshold.value_or(0);
    };
    for (unsigned Attempt = 1; !Needy.empty() && Attempt <= InAll; ++Attempt) {
      // With many different needs, the rest share the largest.
      auto [Least, Most] = std::minmax_element(
          Needy.begin(), Needy.end(), [&](const Entry &A, const Entry &B) {
            return Need(A.second) < Need(B.second);
          });
      const Kernel &Chosen = (Attempt <= Apart ? Least : Most)->second;
      uint64_t Threshold = Need(Chosen);
      Variation C;
      E.addTo(C, &Chosen);
      Kernels After = measure(C), Left;
      for (const auto &[Key, K] : Needy) {
        auto Found = After.find(Key);
        if (Need(K) > Threshold)
          Left.emplace(Key, K);
        else if (Found == After.end())
          continue;
        else if (Need(Found->second) > Threshold && Attempt < InAll)
          Left.insert(*Found);
        else
          report(*Before.find(Key), E, C, Found->second, Threshold);
      }
      Needy = std::move(Left);
    }
  }

  void tryOut(const Experiment &E) {
    std::vector<const Entry *> Subjects;
    Variation C;
    for (const Entry &One : Before)
      if (E.appliesTo(One.second)) {
        Subjects.push_back(&One);
        E.addTo(C, &One.second);
      }
    // A link into one program is enough to rule out most of them.
    for (bool IsQuick : {true, false}) {
      if (Subjects.empty())
        return;
      if (IsQuick && (E.Answers || Trial.Kind == JobKind::Advise ||
                      !Subjects.front()->second.Levers->AtLink))
        continue;
      C.IsQuick = IsQuick;
      Kernels After = measure(C);
      erase_if(Subjects, [&](const Entry *One) {
        auto Found = After.find(One->first);
        return Found == After.end() ||
               (!E.Answers &&
                (Found->second.Occupancy->Waves <=
                     One->second.Occupancy->Waves ||
                 (!IsQuick && losesWaves(One->second, Found->second)) ||
                 spillsMore(One->second, Found->second)));
      });
      if (!IsQuick)
        for (const Entry *One : Subjects)
          report(*One, E, C, After.at(One->first));
    }
  }

public:
  Advisor(const Job &J, JobResult &Result,
          function_ref<JobResult(const Job &)> Run)
      : Run(Run), Result(Result), Before(kernelsOf(J, Result)), Trial(J) {
    cantFail(Trial.Settings.set("explain", "0"));
    erase_if(Trial.Known, [](const KernelFacts &F) {
      return F.From > Evidence::HostBinary;
    });
  }

  void run() {
    tryInlining();
    for (const Experiment &E : Experiment::all().drop_front())
      if (E.Risk != Risk::Results || Trial.Settings.AllowsOversubscription)
        tryOut(E);
  }
};
} // namespace

JobResult occ::runWithExperiments(const Job &J,
                                  function_ref<JobResult(const Job &)> Run) {
  JobResult Result = Run(J);
  if (J.Settings.wantsAdvice() && Result.Problem.empty() &&
      (J.Kind == JobKind::Compile || J.Kind == JobKind::Advise))
    Advisor(J, Result, Run).run();
  return Result;
}
