#include "Analysis/Teams.h"
#include "Hardware/Chips.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

/// A loop with few iterations gets smaller blocks, down to this many threads.
static constexpr uint64_t FewestThreads = 32;

Count occ::largestTeam(const Kernel &K) {
  // ROCm's clang declares one thread more than whole waves for a region in
  // generic mode, and its runtime leaves that thread out.
  constexpr unsigned Wave = 64;
  Count Most = K.Launch.MaxBlockSize;
  if (K.Origin.Model == Model::OpenMP && !K.Target.isNvidia() && Most > Wave &&
      *Most % Wave == 1)
    --*Most;
  return Most;
}

/// Returns the runtime's own cap on teams for each GPU that \p K may run on.
static std::set<uint64_t> capsOnTeams(const Kernel &K, const Product *On) {
  constexpr uint64_t OnNvidia = 3200, PerCU = 4;
  if (K.Target.isNvidia())
    return {OnNvidia};
  if (On && On->Units)
    return {PerCU * On->Units};
  std::set<uint64_t> OfChip, OfAny;
  for (const Product &P : products())
    if (P.Units && !P.Arch.starts_with("sm_"))
      (P.Arch == K.Target.processor() ? OfChip : OfAny).insert(PerCU * P.Units);
  return OfChip.empty() ? OfAny : OfChip;
}

std::vector<LaunchSite> occ::teamsFor(const Kernel &K, const LaunchSite &Asked,
                                      const Product *On) {
  LaunchSite Site = Asked;
  Site.Trips.reset();
  if (!Asked.BlockSize)
    return {Site};
  uint64_t Threads = *Asked.BlockSize;
  Mode How = K.Origin.Mode;
  if (std::optional<Unit> U = unitOf(K.Target);
      Threads && U && How == Mode::Generic)
    Threads += U->WaveSize;
  Site.BlockSize = Threads =
      std::min<uint64_t>(Threads ? Threads : K.defaultTeamSize(),
                         largestTeam(K).value_or(LargestBlock));
  if (!Asked.Trips || !Threads || How == Mode::Unknown || How == Mode::Bare)
    return {Site};

  uint64_t Trips = *Asked.Trips;
  bool MayShrink = Asked.BlockSize == 0U;
  if (StringRef(K.Compiler).starts_with("AMD ")) {
    constexpr uint64_t FewTrips = 9000;
    if (MayShrink && How != Mode::Generic && Trips <= FewTrips)
      Site.BlockSize = std::min(Threads, FewestThreads);
    return {Site};
  }
  std::map<uint64_t, LaunchSite> BySize;
  for (uint64_t Cap : capsOnTeams(K, On)) {
    uint64_t Size = Threads;
    if (MayShrink && How == Mode::SPMD)
      Size = std::min(Threads, std::max(FewestThreads,
                                        PowerOf2Ceil(divideCeil(Trips, Cap))));
    bool HasTeamForEachTrip = How == Mode::Generic || How == Mode::GenericSPMD;
    uint64_t Teams = HasTeamForEachTrip ? Trips : divideCeil(Trips, Size);
    Site.BlockSize = Size;
    Site.GridBlocks =
        Teams < Cap || How == Mode::SPMDNoLoop ? Count(Teams) : Count();
    BySize.try_emplace(Size, Site);
  }
  std::vector<LaunchSite> Sites;
  append_range(Sites, make_second_range(BySize));
  return Sites;
}
