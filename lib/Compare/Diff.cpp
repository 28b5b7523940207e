#include "Compare/Diff.h"
#include "Support/Text.h"
#include "Views/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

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
    {"SGPR spills", "", &Resources::SGPRSpills, nullptr, false, Check::Spills},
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

static std::string arrow(const Twine &What, const Twine &From,
                         const Twine &To) {
  return (What + " " + From + " -> " + To).str();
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
    if (Policy.FailsOn[unsigned(Which)])
      C.Findings.push_back({&New,
                            ("regression/" + CheckKeys[unsigned(Which)]).str(),
                            std::move(Message), Fails});
  }

  uint64_t tolerance(const Measure &M) const {
    if (M.Guard == Check::Spills)
      return Policy.SpillTolerance * (M.InBytes ? 4 : 1);
    if (M.Guard == Check::Scratch)
      return Policy.ScratchTolerance;
    return M.Guard == Check::Registers ? Policy.RegisterTolerance : 0;
  }

  void compare(const Measure &M) {
    // A count that only one side knows says nothing about a change.
    uint64_t From = 0, To = 0;
    bool InCallees = false;
    for (Count Resources::*Member : {M.Own, M.Callees}) {
      if (!Member || !(Before.*Member) || !(After.*Member))
        continue;
      From += *(Before.*Member);
      To += *(After.*Member);
      InCallees |=
          Member == M.Callees && (Before.*Member != 0U || After.*Member != 0U);
    }
    StringRef What = New.Target.isNvidia() ? M.OnNvidia : M.OnAmd;
    if (From == To || What.empty())
      return;
    C.Differences.push_back(arrow(What + (InCallees ? " with callees'" : ""),
                                  Twine(From),
                                  Twine(To) + (M.InBytes ? " B" : "")));
    if (M.Guard == Check::Spills || M.Guard == Check::Scratch)
      (To > From ? Worse : Better) = true;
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
    size_t Others = C.Findings.size();
    compareOccupancy();
    std::rotate(C.Findings.begin(), C.Findings.begin() + Others,
                C.Findings.end());
    if (anyFails(C.Findings))
      return Outcome::Regressed;
    if (Better && !Worse)
      return Outcome::Improved;
    bool Differs = Worse || !C.Differences.empty() ||
                   occupancyCell(Old) != occupancyCell(New);
    return Differs ? Outcome::Changed : Outcome::Unchanged;
  }
};
} // namespace

static Change judge(KernelPair Pair, const DiffPolicy &Policy) {
  Change C{Pair};
  if (C.Old && C.New) {
    C.Outcome = Judge(Policy, C).run();
    return C;
  }
  C.Outcome = C.New ? Outcome::New : Outcome::Removed;
  if (Policy.FailsOn[unsigned(C.New ? Check::New : Check::Removed)])
    C.Findings.push_back({&C.latest(), ("regression/" + key(C.Outcome)).str(),
                          C.New ? "the kernel is new" : "the kernel is gone"});
  return C;
}

static std::vector<std::string> notesOn(ArrayRef<Change> Changes) {
  std::map<std::string, size_t> Counts;
  bool AnyPair = false;
  for (const Change &C : Changes) {
    if (!C.Old || !C.New)
      continue;
    AnyPair = true;
    const Kernel &Old = *C.Old, &New = *C.New;
    auto Note = [&](StringRef What, StringRef From, StringRef To) {
      if (From != To && !From.empty() && !To.empty())
        ++Counts[arrow("the " + What + " differs:", From, To)];
    };
    Note("compiler", Old.Compiler, New.Compiler);
    Note("basis", key(Old.Basis), key(New.Basis));
    Note("block size", utostr(Old.Launch.BlockSize),
         utostr(New.Launch.BlockSize));
    if (!Old.Occupancy && !New.Occupancy)
      ++Counts["occupancy is unknown on both sides"];
    SpillCount From = spillCount(Old.Resources), To = spillCount(New.Resources);
    if (From.Known.has_value() != To.Known.has_value())
      ++Counts["spills are known on one side only"];
    else if (!Old.Resources.CalleeSpillStores !=
                 !New.Resources.CalleeSpillStores &&
             From.MayBeMore != To.MayBeMore)
      ++Counts["spills in callees are known on one side only"];
  }
  std::vector<std::string> Notes;
  if (!AnyPair)
    Notes.emplace_back(
        "the sides have no kernel in common, so nothing was compared");
  for (const auto &[Note, Count] : Counts)
    Notes.push_back(Note + " (" + counted(Count, "kernel") + ")");
  return Notes;
}

Diff occ::compare(ArrayRef<Kernel> Old, ArrayRef<Kernel> New,
                  const DiffPolicy &Policy) {
  std::vector<KernelPair> Pairs = matchKernels(Old, New);
  std::vector<Change> Changes;
  std::vector<std::tuple<Outcome, double, double, const Kernel *, size_t>> Keys;
  Changes.reserve(Pairs.size());
  Keys.reserve(Pairs.size());
  // Visiting the kernels in the order of their addresses is much faster for a
  // large build.
  sort(Pairs, [](KernelPair A, KernelPair B) {
    return std::tie(A.New, A.Old) < std::tie(B.New, B.Old);
  });
  for (KernelPair Pair : Pairs) {
    const Change &C = Changes.emplace_back(judge(Pair, Policy));
    double Rank = occupancyRank(C.latest());
    double Gain = C.Old && C.New ? Rank - occupancyRank(*C.Old) : 0;
    Keys.emplace_back(C.Outcome, Gain, Rank, &C.latest(), Keys.size());
  }
  Diff D;
  D.Notes = notesOn(Changes);
  sort(Keys);
  D.Changes.reserve(Changes.size());
  for (const auto &Key : Keys)
    D.Changes.push_back(std::move(Changes[std::get<size_t>(Key)]));
  return D;
}

size_t Diff::count(Outcome O) const {
  return count_if(Changes, [&](const Change &C) { return C.Outcome == O; });
}

std::vector<Finding> Diff::findings() const {
  std::vector<Finding> All;
  for (const Change &C : Changes)
    append_range(All, C.Findings);
  return All;
}

std::string Diff::summary() const {
  std::vector<std::string> Parts;
  for (auto [I, Key] : enumerate(OutcomeKeys))
    if (size_t Count = count(Outcome(I)))
      Parts.push_back((Twine(Count) + " " + Key).str());
  return join(Parts, ", ");
}
