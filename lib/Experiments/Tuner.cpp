#include "Experiments/Tuner.h"
#include "Experiments/Experiment.h"
#include <atomic>
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

using Kernels = std::vector<Kernel>;

/// \p Found in the order of \p Like. A kernel that is missing has no numbers.
static Kernels inOrderOf(const Kernels &Like, const Kernels &Found) {
  std::map<std::pair<StringRef, StringRef>, const Kernel *> ById;
  for (const Kernel &K : Found)
    ById[{K.Id, K.Target.Arch}] = &K;
  Kernels Ordered;
  for (const Kernel &K : Like) {
    const Kernel *Same = ById[{K.Id, K.Target.Arch}];
    Ordered.push_back(Same ? *Same : K);
    if (!Same) {
      Ordered.back().Occupancy.reset();
      Ordered.back().Resources = {};
      Ordered.back().Basis = Basis::Unknown;
    }
  }
  return Ordered;
}

namespace {
/// The best change so far with one more experiment, and its outcome.
struct Attempt {
  const Experiment *Last = nullptr;
  occ::Variation Variation = {};
  /// Empty if there was no time for it.
  Kernels After = {};
};

class Tuner {
  function_ref<Kernels(const Variation &)> Measure;
  const TuneOptions &Options;
  const ProgressLine &Progress;
  const std::chrono::steady_clock::time_point Deadline;
  std::atomic<unsigned> Trials = 0;
  std::atomic<bool> RanOutOfTime = false;
  Kernels Start;
  Attempt Best;
  Tuning Result;

  std::vector<const Kernel *> subjectsOf(const Experiment &E,
                                         const Kernels &All) const {
    std::vector<const Kernel *> Subjects;
    for (const Kernel &K : All)
      if (E.appliesTo(K) && Options.Counts(K))
        Subjects.push_back(&K);
    return Subjects;
  }

  double meanOccupancy(const Kernels &All) const {
    double Sum = 0, Known = 0;
    bool IsTimed = any_of(All, hasTime);
    for (const Kernel &K : All)
      if (K.Occupancy && Options.Counts(K) && (!IsTimed || hasTime(K))) {
        double Weight = IsTimed ? *K.Profile->TimeNs : 1;
        Sum += Weight * K.Occupancy->percent();
        Known += Weight;
      }
    return Known == 0 ? 0 : Sum / Known;
  }

  bool anyGains(const Kernels &Before, const Kernels &After) const {
    return any_of(zip(Before, After), [&](const auto &Pair) {
      return Options.Counts(std::get<0>(Pair)) &&
             gains(std::get<0>(Pair), std::get<1>(Pair));
    });
  }

  void measure(Attempt &A) {
    if (std::chrono::steady_clock::now() >= Deadline) {
      RanOutOfTime = true;
      return;
    }
    ++Trials;
    A.After = inOrderOf(Start, Measure(A.Variation));
  }

  /// Against the best change so far, so that no step undoes an earlier one.
  std::vector<size_t> losers(const Kernels &After) const {
    const Kernels &Before = Best.After;
    std::vector<size_t> Found;
    for (size_t I = 0; I < After.size(); ++I)
      if (losesWaves(Before[I], After[I]) ||
          (!Options.AllowSpills && spillsMore(Before[I], After[I])))
        Found.push_back(I);
    return Found;
  }

  /// Less scratch is worth a flag only if that flag answers a cause.
  bool helps(const Attempt &A) const {
    if (A.After.empty() || meanOccupancy(A.After) < meanOccupancy(Best.After))
      return false;
    return meanOccupancy(A.After) > meanOccupancy(Best.After) ||
           (A.Last->Answers && anyGains(Best.After, A.After));
  }

  Tuning::Step describe(const Attempt &A) const {
    Tuning::Step S;
    S.Mean = meanOccupancy(A.After);
    S.IsPromise = A.Last->Risk == Risk::Results;
    Variation Added;
    if (S.IsPromise)
      S.Files = Added.Oversubscribed = A.Variation.Oversubscribed;
    else
      // The last experiment's options come last.
      Added.LLVMOptions =
          ArrayRef(A.Variation.LLVMOptions).drop_until([&](StringRef Option) {
            return Option.starts_with(A.Last->Option);
          });
    for (const Kernel &K : Start) {
      if (!K.Levers)
        continue;
      Flags Own = flagsFor(Added, K);
      if (S.Flags.Compile.empty())
        S.Flags.Compile = Own.Compile;
      if (S.Flags.Link.empty())
        S.Flags.Link = Own.Link;
    }
    // The flags change nothing in a file without such a loop.
    if (all_of(Start, [&](const Kernel &K) {
          return !K.Levers || !K.Levers->CanOversubscribe ||
                 is_contained(S.Files, K.Input);
        }))
      S.Files.clear();
    for (size_t I : losers(A.After))
      S.Losers.push_back(Start[I].Name);
    for (auto [Before, After] : zip(Best.After, A.After))
      if (gains(Before, After) &&
          After.Occupancy->Waves > Before.Occupancy->Waves)
        S.Gains.push_back({After.Name, Before.Occupancy->percent(),
                           After.Occupancy->percent()});
    return S;
  }

  void accept(Attempt A) {
    Result.Advised.push_back(describe(A));
    Best = std::move(A);
  }

  /// Takes the threshold that every body needs. A body can turn out to need
  /// more, once the one inside it has been inlined. If a kernel loses, it tries
  /// the lower thresholds that other bodies need.
  void tryInlining() {
    constexpr unsigned MostRaises = 3, MostLower = 3;
    const Experiment &E = Experiment::inlining();
    std::vector<const Kernel *> Needy = subjectsOf(E, Start);
    if (Needy.empty())
      return;
    Attempt A{&E, Best.Variation};
    E.addTo(A.Variation, Needy);
    measure(A);
    for (unsigned I = 0; I < MostRaises && !subjectsOf(E, A.After).empty();
         ++I) {
      Attempt Higher{&E, Best.Variation};
      E.addTo(Higher.Variation, subjectsOf(E, A.After));
      measure(Higher);
      if (!anyGains(A.After, Higher.After) ||
          losers(Higher.After).size() > losers(A.After).size())
        break;
      A = std::move(Higher);
    }
    if (helps(A) && !losers(A.After).empty())
      Result.Rejected.push_back(describe(A));

    auto Need = [](const Kernel *K) { return *K->Levers->InlineThreshold; };
    for (unsigned I = 0; I < MostLower && !losers(A.After).empty(); ++I) {
      uint64_t TooHigh = 0;
      for (const Kernel *K : Needy)
        TooHigh = std::max(TooHigh, Need(K));
      for (size_t Loser : losers(A.After))
        if (E.appliesTo(Start[Loser]))
          TooHigh = std::min(TooHigh, Need(&Start[Loser]));
      erase_if(Needy, [&](const Kernel *K) { return Need(K) >= TooHigh; });
      if (Needy.empty())
        return;
      A = {&E, Best.Variation};
      E.addTo(A.Variation, Needy);
      measure(A);
    }
    if (helps(A) && losers(A.After).empty())
      accept(std::move(A));
  }

  /// Flags for the compile can be left out of the files that they do not help.
  void narrow(Attempt &A) {
    std::set<StringRef> Helped, Harmed;
    for (auto [Before, After] : zip(Best.After, A.After))
      if (losesWaves(After, Before))
        Helped.insert(Before.Input);
    for (size_t I : losers(A.After))
      Harmed.insert(Start[I].Input);
    Attempt Fewer{A.Last, A.Variation};
    erase_if(Fewer.Variation.Oversubscribed, [&](StringRef File) {
      return !Helped.count(File) || Harmed.count(File);
    });
    if (Harmed.empty() || Fewer.Variation.Oversubscribed.empty() ||
        Fewer.Variation.Oversubscribed == A.Variation.Oversubscribed)
      return;
    measure(Fewer);
    if (helps(Fewer))
      A = std::move(Fewer);
  }

  /// Tries each of \p Open on top of the best change so far. Returns those that
  /// help and harm no kernel, the best first.
  std::vector<Attempt> tryEach(ArrayRef<const Experiment *> Open) {
    std::vector<Attempt> Attempts;
    for (const Experiment *E : Open)
      if (std::vector<const Kernel *> Subjects = subjectsOf(*E, Best.After);
          !Subjects.empty())
        E->addTo(Attempts.emplace_back(Attempt{E, Best.Variation}).Variation,
                 Subjects);
    Progress.forEach("trying flags", Attempts.size(), [&](size_t I) {
      measure(Attempts[I]);
      if (Attempts[I].Last->Option.empty())
        narrow(Attempts[I]);
    });
    erase_if(Attempts, [&](const Attempt &A) {
      if (!helps(A))
        return true;
      if (losers(A.After).empty())
        return false;
      Result.Rejected.push_back(describe(A));
      return true;
    });
    stable_sort(Attempts, [&](const Attempt &A, const Attempt &B) {
      return meanOccupancy(A.After) > meanOccupancy(B.After);
    });
    return Attempts;
  }

  /// The safe flags come first, so that they hold without the others.
  void tryTheRest() {
    std::vector<const Experiment *> Trades;
    for (const Experiment &E : Experiment::all().drop_front())
      if (E.Risk == Risk::Speed)
        Trades.push_back(&E);
      else if (E.Risk == Risk::None || Options.AllowsOversubscription)
        for (Attempt &A : tryEach(&E))
          accept(std::move(A));
    for (const Attempt &A : tryEach(Trades))
      Result.WorthTiming.push_back(describe(A));
  }

public:
  Tuner(function_ref<Kernels(const Variation &)> Measure,
        const TuneOptions &Options, const ProgressLine &Progress)
      : Measure(Measure), Options(Options), Progress(Progress),
        Deadline(std::chrono::steady_clock::now() + Options.Time) {}

  Tuning run() {
    Progress.forEach("linking the program", 1, [&](size_t) {
      Result.Before = Best.After = Start = Measure({});
      tryInlining();
    });
    tryTheRest();
    Result.After = Best.After;
    Result.MeanBefore = meanOccupancy(Result.Before);
    Result.MeanAfter = meanOccupancy(Result.After);
    Result.Trials = Trials;
    Result.RanOutOfTime = RanOutOfTime;
    return std::move(Result);
  }
};
} // namespace

Tuning occ::tune(function_ref<Kernels(const Variation &)> Measure,
                 const TuneOptions &Options, const ProgressLine &Progress) {
  return Tuner(Measure, Options, Progress).run();
}
