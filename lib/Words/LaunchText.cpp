#include "Words/LaunchText.h"
#include "Hardware/Chips.h"
#include "Hardware/Limits.h"
#include "Support/Text.h"
#include "Words/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace occ;

std::vector<std::string> occ::launchCaveats(const Kernel &K) {
  std::vector<std::string> Clauses;
  if (!K.Occupancy)
    return Clauses;
  if (K.isAtMaximum())
    Clauses.emplace_back(
        "the block size is the kernel's maximum, as the launch is not known");
  if (Count Other = K.otherTeamSize(); Other && unitOf(K.Target)) {
    Launch How = K.Launch;
    How.BlockSize = *Other;
    Clauses.push_back(
        (*Other < K.Launch.BlockSize
             ? "the runtime's default of "
             : "the launch is not known, and the kernel's maximum of ") +
        utostr(*Other) + " threads gives " +
        percentText(*K.Occupancy, residentWaves(K.Target, K.Resources, How)));
  }
  std::string At = K.LaunchedAt.Line ? ", at " + placeText(K.LaunchedAt) : "";
  std::string Several = utostr(K.Launches.size());
  bool Differ = any_of(K.Launches, [&](const LaunchSite &Site) {
    const LaunchSite &First = K.Launches.front();
    return Site.BlockSize != First.BlockSize ||
           Site.DynamicSharedBytes != First.DynamicSharedBytes;
  });
  if (Differ && K.Launches.front().Calls)
    Clauses.push_back((K.Launches.front().TimeNs ? "the costliest of "
                                                 : "the commonest of ") +
                      Several + " kinds of launch" + At);
  else if (K.hasVaguerLaunch())
    Clauses.push_back("this is for the launch" +
                      (At.empty() ? " that is known" : At.substr(1)) +
                      ", and another has sizes that only a run shows");
  else if (Differ)
    Clauses.push_back("the worst of " + Several + " launches" + At);
  if (K.mayBeLaunchedElsewhere())
    Clauses.emplace_back(
        "a header declares it, so another file may launch it with other sizes");
  return Clauses;
}

static std::string obstacleText(const Gpu &Target, const Resources &Used,
                                const Launch &How) {
  Limits L = limitsOf(Target, Used, How);
  if (L[Limiter::BlockSize] == 0U) {
    if (How.RequiredBlockSize)
      return "the kernel requires block size " +
             std::to_string(*How.RequiredBlockSize);
    return (How.MaxBlockSize ? "the kernel allows at most "
                             : "the chip allows at most ") +
           std::to_string(How.MaxBlockSize.value_or(LargestBlock)) + " threads";
  }
  if (L[Limiter::Shared] == 0U)
    return (Twine(Used.SharedBytes.value_or(0) +
                  How.DynamicSharedBytes.value_or(0)) +
            " B of " + Target.terms().Shared + " is over the limit of " +
            Twine(sharedPerBlock(Target)) + " B")
        .str();
  std::string What = "the padded register counts";
  if (L[Limiter::VGPRs] == 0U)
    What = std::to_string(*Used.VGPRs) + " VGPRs";
  else if (L[Limiter::SGPRs] == 0U)
    What = std::to_string(*Used.SGPRs) + " SGPRs";
  else if (L[Limiter::Registers] == 0U)
    What = std::to_string(*Used.Registers) + " registers";
  else if (L[Limiter::Barriers] == 0U)
    What = std::to_string(*Used.Barriers) + " barriers";
  if (unsigned Size = bestBlock(Target, Used, How).BlockSize)
    return What + " leave no room for a block this large, though " +
           std::to_string(Size) + " threads fit";
  return What + " leave no room for one block";
}

std::string occ::whyNoLaunch(const Kernel &K) {
  if (!K.Occupancy || K.Occupancy->Waves)
    return "";
  // A record that was written by hand can say 0 for a launch that fits.
  if (!K.Occupancy->QuotedReason.empty() || !unitOf(K.Target) ||
      residentWaves(K.Target, K.Resources, K.Launch))
    return K.Occupancy->QuotedReason;
  return obstacleText(K.Target, K.Resources, K.Launch);
}

std::vector<Note> occ::failingLaunches(const Kernel &K) {
  std::vector<Note> Notes;
  if (K.Launch.From != BlockSizeFrom::Host || !K.Occupancy ||
      K.Occupancy->Waves)
    return Notes;
  for (const LaunchSite &Site : K.allLaunches()) {
    Launch How = K.Launch;
    How.BlockSize = Site.BlockSize.value_or(0);
    How.DynamicSharedBytes = Site.DynamicSharedBytes;
    if (!How.BlockSize || !Site.Where.Line)
      continue;
    if (auto O = computeOccupancy(K.Target, K.Resources, How); O && !O->Waves)
      Notes.push_back(
          {Site.Where,
           "this launch of " + counted(How.BlockSize, "thread") +
               " cannot start: " + obstacleText(K.Target, K.Resources, How)});
  }
  return Notes;
}

static std::string percent(double Value) {
  return Value > 0 && Value < 0.05 ? "<0.1%" : percentText(Value);
}

std::string occ::shareCell(const Kernel &K) {
  return K.Profile && K.Profile->Share ? percent(*K.Profile->Share * 100) : "";
}

std::string occ::callsCell(const Kernel &K) {
  return K.Profile ? utostr(K.Profile->Calls) : "";
}

std::string occ::achievedCell(const Kernel &K) {
  return K.Profile && K.Profile->AchievedPercent
             ? percent(*K.Profile->AchievedPercent)
             : "";
}

std::string occ::profileText(const Kernel &K) {
  if (!K.Profile)
    return "";
  std::string Text = counted(K.Profile->Calls, "call");
  if (K.Profile->Share)
    Text = shareCell(K) + " of kernel time in " + Text;
  if (K.Profile->AchievedPercent)
    Text += ", with an achieved occupancy of " + achievedCell(K);
  return Text;
}

std::vector<std::string> occ::launchLines(const Kernel &K) {
  std::vector<std::string> Lines;
  for (const LaunchSite &Site : K.allLaunches()) {
    std::string &Line = Lines.emplace_back();
    if (Site.Where.Line)
      Line = placeText(Site.Where) + ": ";
    Line += Site.GridBlocks ? counted(*Site.GridBlocks, "block") : "blocks";
    Line += " of " + (Site.BlockSize ? counted(*Site.BlockSize, "thread")
                                     : "unknown size");
    if (Site.DynamicSharedBytes != 0U)
      Line += " with " + countCell(Site.DynamicSharedBytes) + " B of dynamic " +
              K.Target.terms().Shared.str();
    if (Site.Waves && K.Occupancy)
      Line += ", " + percentText(*K.Occupancy, *Site.Waves);
    if (Site.Calls)
      Line += ", " + counted(*Site.Calls, "call");
  }
  return Lines;
}

std::string occ::noLaunchText(const Kernel &K) {
  std::string Why = whyNoLaunch(K);
  return "cannot launch at block size " + utostr(K.Launch.BlockSize) +
         (K.Launch.From == BlockSizeFrom::Assumed ? " (assumed)" : "") +
         (Why.empty() ? "" : ": " + Why);
}
