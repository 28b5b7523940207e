#include "Compare/Budget.h"
#include "Support/Text.h"
#include "Views/Caveats.h"
#include "Views/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace occ;

std::string Finding::text() const {
  return About->Name + " on " + About->Target.Arch + ": " + Message;
}

bool occ::anyFails(ArrayRef<Finding> Findings) {
  return any_of(Findings, [](const Finding &F) { return F.Fails; });
}

namespace {
struct Verdict {
  enum { Over, Unknown, Unsure } Kind;
  std::string Message;
};
} // namespace

static std::optional<Verdict> checkOccupancy(const Kernel &K, double Least) {
  std::string Limit = "the budget of " + decimal(Least) + "%";
  if (!K.Occupancy)
    return {{Verdict::Unknown, "occupancy is unknown, so it may be below " +
                                   Limit + "; " + kernelNotes(K).front()}};
  const Occupancy &O = *K.Occupancy;
  if (O.least() == 0)
    return {{Verdict::Over, "cannot launch at block size " +
                                utostr(K.Launch.BlockSize) +
                                (O.Cause.empty() ? "" : ": " + O.Cause)}};
  std::string Now = percentText(O, O.least());
  double Percent = O.percent(O.least());
  // Remarks round two thirds to 66.7%, so that figure must pass as a budget
  // too.
  if (std::max(Percent, std::round(Percent * 10) / 10) < Least) {
    std::string Text =
        (K.isUpperBound() ? "occupancy at most " : "occupancy ") + Now +
        " is below " + Limit;
    if (K.Launch.From == BlockSizeFrom::Assumed)
      Text += " at block size " + utostr(K.Launch.BlockSize) + " (assumed)";
    if (!O.Limiters.empty())
      Text += ", limited by " + limitersText(K.Target, O);
    if (O.Next)
      Text += "; " + needsText(K.Target, *O.Next) + " would give " +
              percentText(O, O.Next->Waves);
    for (const Doubt &D : K.Doubts)
      if (D.Kind == DoubtKind::Range)
        Text += "; " + doubtText(D);
    return {{Verdict::Over, Text}};
  }
  if (!K.isUpperBound() && !K.Launches.empty() &&
      K.Launch.From == BlockSizeFrom::Assumed)
    return {{Verdict::Unsure,
             "occupancy is " + Now + " at an assumed block size of " +
                 utostr(K.Launch.BlockSize) +
                 ", and only a run shows the real one, so it may be below " +
                 Limit}};
  if (!K.isUpperBound())
    return std::nullopt;
  std::vector<std::string> Clauses = caveats(K);
  Clauses.insert(Clauses.begin(), "occupancy is at most " + Now +
                                      ", so it may be below " + Limit);
  return {{Verdict::Unsure, join(Clauses, "; ")}};
}

static std::optional<Verdict> checkSpills(const Kernel &K, uint64_t Most) {
  std::string Limit = "the budget of " + utostr(Most);
  SpillCount Spills = spillCount(K.Resources);
  if (!Spills.Known)
    return {
        {Verdict::Unknown, "spills are unknown, so they may be over " + Limit}};
  if (*Spills.Known > Most)
    return {{Verdict::Over, counted(*Spills.Known, "spill") + " (" +
                                spillsText(K.Resources) + ") " +
                                (Spills.Known == 1U ? "is" : "are") + " over " +
                                Limit}};
  if (Spills.MayBeMore || K.Basis == Basis::Partial || !K.Missing.empty())
    return {{Verdict::Unsure,
             "spills in callees are unknown, so they may be over " + Limit}};
  return std::nullopt;
}

static std::optional<Verdict> checkScratch(const Kernel &K, uint64_t Most) {
  std::string What = K.Target.terms().Scratch.str();
  std::string Limit = "the budget of " + utostr(Most) + " B";
  Count Bytes = K.Resources.ScratchBytes;
  if (!Bytes)
    return {
        {Verdict::Unknown, What + " is unknown, so it may be over " + Limit}};
  if (*Bytes > Most)
    return {
        {Verdict::Over, utostr(*Bytes) + " B " + What + " is over " + Limit}};
  if (K.Resources.DynamicStack.value_or(false) || K.Basis == Basis::Partial ||
      K.hasDoubt(DoubtKind::Recursion))
    return {{Verdict::Unsure, What + " can grow past " + utostr(*Bytes) +
                                  " B, so it may be over " + Limit}};
  return std::nullopt;
}

static std::optional<Verdict> checkRegisters(const Kernel &K, uint64_t Most) {
  std::string What = K.Target.isNvidia() ? "register" : "VGPR";
  std::string Limit = "the budget of " + utostr(Most);
  Count Own = K.Resources.vectorRegisters(), Worst = Own;
  if (!Own)
    return {{Verdict::Unknown,
             What + "s are unknown, so they may be over " + Limit}};
  for (const Alternative &Other : K.Alternatives)
    Worst = std::max(Worst, Other.Resources.vectorRegisters());
  if (*Worst > Most) {
    uint64_t Over = *Own > Most ? *Own : *Worst;
    return {
        {Verdict::Over,
         counted(Over, What) + (Over == 1 ? " is" : " are") + " over " + Limit +
             (Over == *Own ? "" : ", depending on the rest of the program")}};
  }
  if (K.Basis == Basis::Partial || K.hasDoubt(DoubtKind::BeyondStandIn))
    return {{Verdict::Unsure, "it takes at least " + counted(*Own, What) +
                                  ", so it may be over " + Limit}};
  return std::nullopt;
}

/// A kernel must keep the budget in every program that was tried.
static std::optional<Verdict>
checkAlternatives(const Kernel &K, uint64_t Most,
                  std::optional<Verdict> (*Check)(const Kernel &, uint64_t)) {
  std::optional<Verdict> Own = Check(K, Most);
  if (K.Alternatives.empty() || (Own && Own->Kind == Verdict::Over))
    return Own;
  Kernel Worst = K;
  Worst.Resources = K.withWorstSpills();
  std::optional<Verdict> Other = Check(Worst, Most);
  if (Other && Other->Kind == Verdict::Over)
    Other->Message += ", depending on the rest of the program";
  return Other;
}

std::vector<Finding> Budget::check(ArrayRef<Kernel> Kernels) const {
  std::vector<Finding> Findings;
  for (const Kernel &K : Kernels) {
    auto Add = [&](const char *Rule, std::optional<Verdict> V) {
      if (V)
        Findings.push_back(
            {&K, Rule, std::move(V->Message),
             V->Kind == Verdict::Over ||
                 (V->Kind == Verdict::Unknown && !AllowUnknown)});
    };
    if (MinOccupancy)
      Add("min-occupancy", checkOccupancy(K, *MinOccupancy));
    if (MaxSpills)
      Add("max-spills", checkAlternatives(K, *MaxSpills, checkSpills));
    if (MaxScratch)
      Add("max-scratch", checkAlternatives(K, *MaxScratch, checkScratch));
    if (MaxRegisters)
      Add("max-registers", checkRegisters(K, *MaxRegisters));
  }
  return Findings;
}
