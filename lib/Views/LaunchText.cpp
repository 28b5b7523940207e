#include "Views/LaunchText.h"
#include "Hardware/Chips.h"
#include "Support/Text.h"
#include "Views/Phrases.h"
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
      Notes.push_back({Site.Where, "this launch of " +
                                       counted(How.BlockSize, "thread") +
                                       " cannot start: " + O->Cause});
  }
  return Notes;
}

static std::string percent(double Value) {
  double Rounded = std::round(Value * 10) / 10;
  return Rounded == 0 && Value > 0 ? "<0.1%" : decimal(Rounded) + "%";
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
