// Which changes of one kernel fail a comparison, and how they are worded.

#include "Gate/Diff.h"
#include "Source/CxxNames.h"
#include "Words/Caveats.h"
#include "Words/Phrases.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

namespace {
/// Puts the verdict on a kernel that is on both sides into words, and finds
/// what fails under the policy.
class Checker {
  const DiffPolicy &Policy;
  Change &C;
  const Kernel &Old, &New;
  const Verdict V = judge(Old, New);

  void find(Check Which, std::string Message, bool Fails = true) {
    // SGPR spills are reported under the same rule as other spills.
    Check Rule = Which == Check::SGPRSpills ? Check::Spills : Which;
    if (Policy.FailsOn[unsigned(Which)])
      C.Findings.push_back({&New,
                            ("regression/" + CheckKeys[unsigned(Rule)]).str(),
                            std::move(Message), Fails});
  }

  uint64_t tolerance(const Measure &M) const {
    if (M.isSpills())
      return Policy.SpillTolerance * (M.InBytes ? 4 : 1);
    if (M.Guard == Check::Scratch)
      return Policy.ScratchTolerance;
    return M.Guard == Check::Registers ? Policy.RegisterTolerance : 0;
  }

  void checkCount(const CountChange &Changed) {
    const Measure &M = *Changed.Of;
    bool Grew = Changed.grew();
    StringRef AtLeast = Changed.isInDoubt() ? "at least " : "";
    C.Differences.push_back(arrow(
        (New.Target.isNvidia() ? M.OnNvidia : M.OnAmd) +
            (Changed.InCallees ? " with callees'" : ""),
        (Grew ? AtLeast : "") + Twine(Changed.From),
        (Grew ? "" : AtLeast) + Twine(Changed.To) + (M.InBytes ? " B" : "") +
            (Grew && Changed.ToIsBound ? " or more" : "")));
    if (M.Guard && !(M.isSpills() && V.SpillsAreRepaid) &&
        Changed.To > Changed.From + tolerance(M))
      find(*M.Guard, C.Differences.back());
  }

  void noteLaunch() {
    auto Note = [&](StringRef What, StringRef From, StringRef To) {
      if (From != To)
        C.Differences.push_back(arrow(What, From, To));
    };
    Note("block size", utostr(Old.Launch.BlockSize),
         utostr(New.Launch.BlockSize));
    Note("dynamic " + New.Target.terms().SharedInShort.str() + " bytes",
         countCell(Old.Launch.DynamicSharedBytes),
         countCell(New.Launch.DynamicSharedBytes));
    Note("target", Old.Target.Arch, New.Target.Arch);
    if (Old.Target.WaveSize && New.Target.WaveSize)
      Note("wave size", utostr(Old.Target.WaveSize),
           utostr(New.Target.WaveSize));
    Note("mode", Old.Target.CUMode ? "CU" : "WGP",
         New.Target.CUMode ? "CU" : "WGP");
  }

  /// Returns \p Headline, followed by the limiters and all that changed.
  std::string withDetails(std::string Headline) const {
    if (New.Occupancy && !New.Occupancy->Limiters.empty())
      Headline += ", limited by " + limitersText(New.Target, *New.Occupancy);
    if (!C.Differences.empty())
      Headline += " (" + join(C.Differences, ", ") + ")";
    return Headline;
  }

  void checkOccupancy(const std::string &Step) {
    if (!New.Occupancy) {
      std::string Why = "; " + kernelNotes(New).front();
      if (V.BecameUnknown)
        find(Check::Occupancy, Step + Why, !Policy.AllowUnknown);
      else if (!C.Differences.empty())
        find(Check::Occupancy,
             withDetails("occupancy is unknown, and may have changed") + Why,
             /*Fails=*/false);
      return;
    }
    bool Launches = New.Occupancy->Waves != 0;
    if (!Old.Occupancy) {
      if (!Launches)
        find(Check::Occupancy, withDetails(Step), /*Fails=*/false);
      return;
    }
    const Occupancy &From = *Old.Occupancy, &To = *New.Occupancy;
    std::string Headline =
        V.IsAtBest ? arrow("occupancy at best", percentText(From, From.most()),
                           percentText(To, To.most()))
                   : Step;
    // No tolerance covers a kernel that has ceased to launch.
    if (V.Drop > (Launches ? Policy.OccupancyTolerance : 0)) {
      find(Check::Occupancy, withDetails(Headline));
    } else if (V.BecameBound) {
      std::vector<std::string> Clauses = caveats(New);
      Clauses.insert(Clauses.begin(), Headline + ", now only an upper bound");
      find(Check::Occupancy, join(Clauses, "; "), /*Fails=*/false);
    }
  }

public:
  Checker(const DiffPolicy &Policy, Change &C)
      : Policy(Policy), C(C), Old(*C.Old), New(*C.New) {}

  Outcome run() {
    for (const CountChange &Changed : V.Counts)
      checkCount(Changed);
    if (V.DynamicStack)
      C.Differences.emplace_back(*V.DynamicStack
                                     ? "the stack is now dynamic"
                                     : "the stack is no longer dynamic");
    if (V.DynamicStack == true)
      find(Check::Scratch, C.Differences.back());
    noteLaunch();
    for (const std::string &Kind : V.CausesGone)
      C.Differences.push_back("the cause " + Kind + " went");
    for (const std::string &Kind : V.CausesCome)
      C.Differences.push_back("the cause " + Kind + " came");

    // The finding on the occupancy quotes the differences, but is listed first.
    std::string Step =
        arrow("occupancy", occupancyCell(Old), occupancyCell(New));
    size_t Others = C.Findings.size();
    checkOccupancy(Step);
    std::rotate(C.Findings.begin(), C.Findings.begin() + Others,
                C.Findings.end());

    if (anyFails(C.Findings))
      return Outcome::Regressed;
    if (V.IsBetter && !V.IsWorse) {
      find(Check::Improved, withDetails("improved: " + Step) +
                                "; write the baseline again to keep that");
      return Outcome::Improved;
    }
    bool Differs = V.IsWorse || !C.Differences.empty() ||
                   occupancyCell(Old) != occupancyCell(New);
    return Differs ? Outcome::Changed : Outcome::Unchanged;
  }
};
} // namespace

static std::string guessText(const Kernel &Old, const Kernel &New) {
  std::string Other = Old.Name;
  if (std::optional<Body> Was = bodyOf(Old.Name), Is = bodyOf(New.Name);
      Was && Is && Was->name() != Is->name())
    Other = Was->name();
  else if (Old.Name == New.Name)
    Other = "the old kernel" +
            (Old.Where.Line ? " at " + placeText(Old.Where) : "");
  return "paired with " + Other + " by a guess";
}

Change occ::checkPair(KernelPair Pair, const DiffPolicy &Policy) {
  Change C{Pair};
  if (C.Old && C.New) {
    C.Outcome = Checker(Policy, C).run();
    if (C.IsGuess) {
      C.Guess = guessText(*C.Old, *C.New);
      for (Finding &F : C.Findings)
        F.Message += "; " + C.Guess;
    }
    return C;
  }
  C.Outcome = C.New ? Outcome::New : Outcome::Removed;
  if (Policy.FailsOn[unsigned(C.New ? Check::New : Check::Removed)])
    C.Findings.push_back({&C.latest(), ("regression/" + key(C.Outcome)).str(),
                          C.New ? "the kernel is new" : "the kernel is gone"});
  return C;
}
