#include "Launch/LaunchPlaces.h"
#include "Source/SourceText.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;
using namespace occ;

namespace {
/// A place where the source text names a kernel.
struct Place {
  SourceLine Where;
  std::string Function;
  bool IsConditional;
};
} // namespace

static void findInSources(std::vector<HostLaunch> &Launches,
                          const SourceSearch &Sources) {
  StringMap<std::vector<Place>> Places;
  for (const HostLaunch &L : Launches)
    if (!L.Site.Where.Line && L.Mention.Of)
      Places[L.Mention.Kernel];
  if (Places.empty())
    return;
  forEachSource(Sources, [&](StringRef Path, StringRef Text) {
    findWordsInFunctions(Text, [&](WordInFunction W) {
      if (auto Found = Places.find(W.Word); Found != Places.end())
        Found->second.push_back(
            {{Path.str(), W.Line}, W.Function.str(), W.IsConditional});
    });
  });
  for (HostLaunch &L : Launches) {
    const Mention &Wanted = L.Mention;
    if (L.Site.Where.Line || !Wanted.Of)
      continue;
    std::vector<Place> Own = Places[Wanted.Kernel];
    // The source has no name for a lambda, so accept a sole mention anywhere.
    if (Wanted.Function != "operator()" || Own.size() != 1)
      erase_if(Own,
               [&](const Place &P) { return P.Function != Wanted.Function; });
    if (Own.size() != Wanted.Of)
      erase_if(Own, [](const Place &P) { return P.IsConditional; });
    // Give no line if the counts still differ, as with macros and templates.
    if (Own.size() == Wanted.Of)
      L.Site.Where = Own[Wanted.Index].Where;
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
    // If several launches fit, only debug info can tell which is the right one.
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
  StringSet<> WithCarveOut;
  for (const HostLaunch &L : Launches) {
    ByKernel[L.Kernel].push_back(L.Site);
    if (L.SetsCarveOut)
      WithCarveOut.insert(L.Kernel);
  }
  FactList Facts;
  if (Launches.empty())
    return Facts;
  StringSet<> Seen;
  for (const KernelFacts &F : Device) {
    if (!Seen.insert(F.Symbol).second)
      continue;
    std::string Key = launchKey(F.Symbol);
    std::vector<LaunchSite> Sites = ByKernel.lookup(Key);
    stable_sort(Sites, [](const LaunchSite &A, const LaunchSite &B) {
      return A.Where < B.Where;
    });
    if (Sites.empty())
      continue;
    Facts.push_back({Sites.front().IsFromMachineCode ? Evidence::HostBinary
                                                     : Evidence::HostCode,
                     F.Symbol});
    Facts.back().Structure.SetsCarveOut = WithCarveOut.contains(Key);
    Facts.back().Launches = std::move(Sites);
  }
  return Facts;
}
