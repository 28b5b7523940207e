#include "Launch/LaunchPlaces.h"
#include "Source/SourceText.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;
using namespace occ;

static void findInSources(MutableArrayRef<HostLaunch> Launches,
                          const SourceSearch &Sources) {
  // By kernel: each place that names it, with the function that it is in.
  StringMap<std::vector<std::pair<std::string, SourceLine>>> Places;
  for (const HostLaunch &L : Launches)
    if (!L.Site.Where.Line && L.Mention.Of)
      Places[L.Mention.Kernel];
  if (Places.empty())
    return;
  forEachSource(Sources, [&](StringRef Path, StringRef Text) {
    findWordsInFunctions(
        Text, [&](StringRef Word, StringRef Function, unsigned Line) {
          if (auto Found = Places.find(Word); Found != Places.end())
            Found->second.push_back({Function.str(), {Path.str(), Line}});
        });
  });
  for (HostLaunch &L : Launches) {
    if (L.Site.Where.Line || !L.Mention.Of)
      continue;
    const auto &All = Places[L.Mention.Kernel];
    std::vector<SourceLine> Own;
    for (const auto &[Function, Where] : All)
      if (Function == L.Mention.Function)
        Own.push_back(Where);
    // Macros and conditions can make the counts differ. A lambda is a function
    // of its own only in the IR.
    if (Own.size() == L.Mention.Of)
      L.Site.Where = Own[L.Mention.Index];
    else if (All.size() == 1 && L.Mention.Function == "operator()")
      L.Site.Where = All.front().second;
  }
}

static bool mayHaveBecome(const LaunchSite &Early, const LaunchSite &Late) {
  auto Fits = [&](Count LaunchSite::*Member) {
    return !(Early.*Member) || !(Late.*Member) || Early.*Member == Late.*Member;
  };
  return Fits(&LaunchSite::BlockSize) && Fits(&LaunchSite::GridBlocks) &&
         Fits(&LaunchSite::DynamicSharedBytes);
}

std::vector<HostLaunch> occ::placeLaunches(ArrayRef<HostLaunch> Optimized,
                                           std::vector<HostLaunch> AsWritten,
                                           const SourceSearch &Sources) {
  findInSources(AsWritten, Sources);
  StringMap<std::vector<LaunchSite>> Written;
  for (const HostLaunch &L : AsWritten)
    Written[L.Kernel].push_back(L.Site);
  std::vector<HostLaunch> Placed;
  for (const HostLaunch &L : Optimized) {
    std::set<SourceLine> Same, Possible;
    for (const LaunchSite &Early : Written[L.Kernel]) {
      if (!mayHaveBecome(Early, L.Site))
        continue;
      Possible.insert(Early.Where);
      if (Early.BlockSize == L.Site.BlockSize &&
          Early.DynamicSharedBytes == L.Site.DynamicSharedBytes &&
          (Early.GridBlocks || !L.Site.GridBlocks))
        Same.insert(Early.Where);
    }
    // Only debug info tells which of several it is.
    if (Possible.count(L.Site.Where) && L.Site.Where.Line)
      Same = {L.Site.Where};
    else if (Same.empty())
      Same = {Possible.size() == 1 ? *Possible.begin() : L.Site.Where};
    for (const SourceLine &Where : Same)
      Placed.emplace_back(L).Site.Where = Where;
  }
  return Placed;
}

FactList occ::factsOfLaunches(ArrayRef<HostLaunch> Launches,
                              ArrayRef<KernelFacts> Device) {
  StringMap<std::vector<LaunchSite>> ByKernel;
  for (const HostLaunch &L : Launches)
    ByKernel[L.Kernel].push_back(L.Site);
  FactList Facts;
  StringSet<> Seen;
  for (const KernelFacts &F : Device) {
    if (!Seen.insert(F.Symbol).second)
      continue;
    std::vector<LaunchSite> Sites = ByKernel.lookup(launchKey(F.Symbol));
    stable_sort(Sites, [](const LaunchSite &A, const LaunchSite &B) {
      return A.Where < B.Where;
    });
    if (Sites.empty())
      continue;
    Facts.push_back({Evidence::HostCode, F.Symbol});
    Facts.back().Launches = std::move(Sites);
  }
  return Facts;
}
