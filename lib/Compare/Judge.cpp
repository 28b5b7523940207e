#include "Compare/Judge.h"
#include "Source/CxxNames.h"
#include "Views/Caveats.h"
#include "Views/Phrases.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

namespace {
/// A count that is compared: the kernel's own, and the same in its callees.
struct Measure {
  StringLiteral OnAmd, OnNvidia;
  Count Resources::*Own;
  Count Resources::*Callees;
  bool InBytes;
  std::optional<Check> Guard;
};
} // namespace

static constexpr Measure Measures[] = {
    {"VGPRs", "", &Resources::VGPRs, nullptr, false, Check::Registers},
    {"AGPRs", "", &Resources::AGPRs, nullptr, false, Check::Registers},
    {"SGPRs", "", &Resources::SGPRs, nullptr, false, Check::Registers},
    {"", "registers", &Resources::Registers, nullptr, false, Check::Registers},
    {"own VGPRs", "own registers", &Resources::OwnRegisters, nullptr, false,
     Check::Registers},
    {"LDS", "shared", &Resources::SharedBytes, nullptr, true, Check::Shared},
    {"scratch", "stack", &Resources::ScratchBytes, nullptr, true,
     Check::Scratch},
    {"VGPR spills", "", &Resources::VGPRSpills, &Resources::CalleeSpillStores,
     false, Check::Spills},
    {"spills to AGPRs", "", &Resources::AGPRSpills, nullptr, false,
     Check::Spills},
    {"SGPR spills", "", &Resources::SGPRSpills, nullptr, false,
     Check::SGPRSpills},
    {"", "spill stores", &Resources::SpillStoreBytes,
     &Resources::CalleeSpillStoreBytes, true, Check::Spills},
    {"", "spill loads", &Resources::SpillLoadBytes,
     &Resources::CalleeSpillLoadBytes, true, Check::Spills},
    {"", "barriers", &Resources::Barriers, nullptr, false, std::nullopt},
    {"padded VGPRs", "", &Resources::AllocatedVGPRs, nullptr, false,
     std::nullopt},
    {"padded SGPRs", "", &Resources::AllocatedSGPRs, nullptr, false,
     std::nullopt},
};

/// Whether the kernel can have more of \p M than its record says.
static bool isLowerBound(const Kernel &K, const Measure &M, bool WithCallees) {
  const Resources &R = K.Resources;
  if (!M.Guard)
    return false;
  if (K.Basis == Basis::Partial)
    return true;
  if (M.Guard == Check::Scratch)
    return R.DynamicStack.value_or(false);
  // Where only this side knows its callees' spills, they were left out.
  return M.Callees && !WithCallees &&
         (R.*M.Callees ? R.*M.Callees != 0U : spillCount(R).MayBeMore);
}

/// Whether the facts about \p K would show this cause. Some need a launch, and
/// some more than a binary holds.
static bool canShow(const Kernel &K, const Kernel &Other, CauseKind Kind) {
  // A record from the first release has no causes.
  if (!K.Occupancy || K.Origin.empty())
    return false;
  bool SawCodeGeneration =
      K.Resources.CalleeSpillStores && K.Basis != Basis::Final;
  switch (Kind) {
  case CauseKind::Serial:
  case CauseKind::OneTeam:
  case CauseKind::OneThreadPerTeam:
  case CauseKind::GenericMode:
    return K.Structure.HasTeams.has_value() ==
               Other.Structure.HasTeams.has_value() &&
           K.Structure.HasParallel.has_value() ==
               Other.Structure.HasParallel.has_value() &&
           K.Structure.HasLoop.has_value() ==
               Other.Structure.HasLoop.has_value();
  case CauseKind::UnusedLimit:
    return K.Launch.isSeen();
  case CauseKind::SmallGrid:
    return K.Launch.GridBlocks.has_value();
  case CauseKind::SpillsToAGPRs:
    return K.Resources.AGPRs == 0U || K.Resources.AGPRSpills;
  case CauseKind::PromotedToLDS:
    return SawCodeGeneration || !K.isLimitedBy(Limiter::Shared);
  case CauseKind::Runtime:
    return SawCodeGeneration || K.Target.isNvidia() ||
           !K.isLimitedByRegisters();
  default:
    // With the same numbers, the sides differ only in what they know.
    return !agree(K.Resources, Other.Resources) ||
           K.Launch.MaxBlockSize != Other.Launch.MaxBlockSize;
  }
}

namespace {
/// Judges one kernel that is on both sides.
class Judge {
  const DiffPolicy &Policy;
  Change &C;
  const Kernel &Old, &New;
  const Resources Before = Old.withWorstSpills(), After = New.withWorstSpills();
  bool Better = false, Worse = false;

  void find(Check Which, std::string Message, bool Fails = true) {
    // All spills have one rule.
    Check Rule = Which == Check::SGPRSpills ? Check::Spills : Which;
    if (Policy.FailsOn[unsigned(Which)])
      C.Findings.push_back({&New,
                            ("regression/" + CheckKeys[unsigned(Rule)]).str(),
                            std::move(Message), Fails});
  }

  static bool isSpills(const Measure &M) {
    return M.Guard == Check::Spills || M.Guard == Check::SGPRSpills;
  }

  /// Spills that take no more memory are a fair price for more waves.
  bool hasSurelyGained() const {
    if (!Old.Occupancy || !New.Occupancy || New.isUpperBound() ||
        !Before.ScratchBytes || !After.ScratchBytes)
      return false;
    const Occupancy &From = *Old.Occupancy, &To = *New.Occupancy;
    return To.percent(To.least()) > From.percent(From.least()) &&
           To.percent(To.least()) >= From.percent(From.most()) &&
           After.ScratchBytes <= Before.ScratchBytes &&
           !After.DynamicStack.value_or(false);
  }

  uint64_t tolerance(const Measure &M) const {
    if (isSpills(M))
      return Policy.SpillTolerance * (M.InBytes ? 4 : 1);
    if (M.Guard == Check::Scratch)
      return Policy.ScratchTolerance;
    return M.Guard == Check::Registers ? Policy.RegisterTolerance : 0;
  }

  void compare(const Measure &M) {
    // A count that only one side knows says nothing about a change.
    uint64_t From = 0, To = 0;
    bool InCallees = false, WithCallees = false;
    for (Count Resources::*Member : {M.Own, M.Callees}) {
      if (!Member || !(Before.*Member) || !(After.*Member))
        continue;
      From += *(Before.*Member);
      To += *(After.*Member);
      WithCallees |= Member == M.Callees;
      InCallees |=
          Member == M.Callees && (Before.*Member != 0U || After.*Member != 0U);
    }
    StringRef What = New.Target.isNvidia() ? M.OnNvidia : M.OnAmd;
    if (From == To || What.empty())
      return;
    // A bound on the lower side puts the change itself in doubt.
    bool Grew = To > From, ToIsBound = isLowerBound(New, M, WithCallees);
    bool IsInDoubt = Grew ? isLowerBound(Old, M, WithCallees) : ToIsBound;
    StringRef AtLeast = IsInDoubt ? "at least " : "";
    C.Differences.push_back(arrow(What + (InCallees ? " with callees'" : ""),
                                  (Grew ? AtLeast : "") + Twine(From),
                                  (Grew ? "" : AtLeast) + Twine(To) +
                                      (M.InBytes ? " B" : "") +
                                      (Grew && ToIsBound ? " or more" : "")));
    if (isSpills(M) && hasSurelyGained())
      return;
    if (isSpills(M) || M.Guard == Check::Scratch) {
      Worse |= Grew;
      Better |= !Grew && !IsInDoubt;
    }
    if (M.Guard && To > From + tolerance(M))
      find(*M.Guard, C.Differences.back());
  }

  void compareStack() {
    std::optional<bool> From = Before.DynamicStack, To = After.DynamicStack;
    if (!From || !To || From == To)
      return;
    C.Differences.emplace_back(*To ? "the stack is now dynamic"
                                   : "the stack is no longer dynamic");
    (*To ? Worse : Better) = true;
    if (*To)
      find(Check::Scratch, C.Differences.back());
  }

  void compareLaunch() {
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

  void compareCauses() {
    auto Add = [&](const Kernel &With, const Kernel &Without, StringRef Verb) {
      for (const Cause &One : With.Causes)
        if (!Without.hasCause(One.Kind) && canShow(Without, With, One.Kind))
          C.Differences.push_back(
              ("the cause " + CauseKeys[unsigned(One.Kind)] + " " + Verb)
                  .str());
    };
    Add(Old, New, "went");
    Add(New, Old, "came");
  }

  /// \p Headline, then the limiter and all that changed.
  std::string withCause(std::string Headline) const {
    if (New.Occupancy && !New.Occupancy->Limiters.empty())
      Headline += ", limited by " + limitersText(New.Target, *New.Occupancy);
    if (!C.Differences.empty())
      Headline += " (" + join(C.Differences, ", ") + ")";
    return Headline;
  }

  void compareOccupancy() {
    std::string Step =
        arrow("occupancy", occupancyCell(Old), occupancyCell(New));
    if (!New.Occupancy) {
      std::string Why = "; " + kernelNotes(New).front();
      Worse |= Old.Occupancy.has_value();
      if (Old.Occupancy)
        find(Check::Occupancy, Step + Why, !Policy.AllowUnknown);
      else if (!C.Differences.empty())
        find(Check::Occupancy,
             withCause("occupancy is unknown, and may have changed") + Why,
             /*Fails=*/false);
      return;
    }
    bool Launches = New.Occupancy->Waves != 0;
    if (!Old.Occupancy) {
      if (!Launches)
        find(Check::Occupancy, withCause(Step), /*Fails=*/false);
      return;
    }
    const Occupancy &From = *Old.Occupancy, &To = *New.Occupancy;
    double Drop = From.percent(From.least()) - To.percent(To.least());
    // The program may have had the better end of the old range. Final numbers
    // are what it has, and are no change if they lie in that range.
    if (double AtBest = From.percent(From.most()) - To.percent(To.most());
        Drop <= 0 && AtBest > 0 && New.Basis != Basis::Final) {
      Drop = AtBest;
      Step = arrow("occupancy at best", percentText(From, From.most()),
                   percentText(To, To.most()));
    }
    Worse |= Drop > 0;
    Better |= Drop < 0;
    // No tolerance covers a kernel that has ceased to launch.
    if (Drop > (Launches ? Policy.OccupancyTolerance : 0)) {
      find(Check::Occupancy, withCause(Step));
    } else if (New.isUpperBound() && !Old.isUpperBound()) {
      Worse = true;
      std::vector<std::string> Clauses = caveats(New);
      Clauses.insert(Clauses.begin(), Step + ", now only an upper bound");
      find(Check::Occupancy, join(Clauses, "; "), /*Fails=*/false);
    }
  }

public:
  Judge(const DiffPolicy &Policy, Change &C)
      : Policy(Policy), C(C), Old(*C.Old), New(*C.New) {}

  Outcome run() {
    for (const Measure &M : Measures)
      compare(M);
    compareStack();
    compareLaunch();
    compareCauses();
    size_t Others = C.Findings.size();
    compareOccupancy();
    std::rotate(C.Findings.begin(), C.Findings.begin() + Others,
                C.Findings.end());
    if (anyFails(C.Findings))
      return Outcome::Regressed;
    if (Better && !Worse) {
      std::string Step =
          arrow("occupancy", occupancyCell(Old), occupancyCell(New));
      find(Check::Improved, withCause("improved: " + Step) +
                                "; write the baseline again to keep that");
      return Outcome::Improved;
    }
    bool Differs = Worse || !C.Differences.empty() ||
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

Change occ::judge(KernelPair Pair, const DiffPolicy &Policy) {
  Change C{Pair};
  if (C.Old && C.New) {
    C.Outcome = Judge(Policy, C).run();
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
