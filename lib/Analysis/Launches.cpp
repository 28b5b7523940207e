#include "Analysis/Launches.h"
#include "Hardware/Chips.h"

using namespace llvm;
using namespace occ;

static bool hasSize(const LaunchSite &Site) {
  return Site.BlockSize.has_value();
}

static void setLaunches(Kernel &K, ArrayRef<LaunchSite> Sites) {
  std::vector<LaunchSite> Distinct;
  for (const LaunchSite &Site : Sites)
    if (none_of(Distinct, [&](const LaunchSite &Known) {
          return !Site.Calls && Known.isSameLaunch(Site);
        }))
      Distinct.push_back(Site);
  K.Launches = std::move(Distinct);
}

/// ROCm's clang declares one thread more than whole waves for a region in
/// generic mode, and its runtime leaves that thread out.
static Count withoutOddThread(const Kernel &K) {
  constexpr unsigned Wave = 64;
  Count Most = K.Launch.MaxBlockSize;
  if (K.Origin.Model == Model::OpenMP && !K.Target.isNvidia() && Most > Wave &&
      *Most % Wave == 1)
    --*Most;
  return Most;
}

/// As LLVM's OpenMP runtime decides it.
static uint64_t teamSize(const Kernel &K, uint64_t Asked) {
  std::optional<Unit> U = unitOf(K.Target);
  if (Asked && U && K.Origin.Mode == Mode::Generic)
    Asked += U->WaveSize;
  return std::min<uint64_t>(Asked ? Asked : K.defaultTeamSize(),
                            withoutOddThread(K).value_or(LargestBlock));
}

void occ::settleLaunches(Kernel &K) {
  bool AddsNothing = K.Origin.Model == Model::OpenMP;
  for (LaunchSite &Site : K.Launches) {
    // A kernel that uses none is not expected to be given any.
    if (!Site.DynamicSharedBytes)
      Site.DynamicSharedBytes = K.Launch.DynamicSharedBytes;
    AddsNothing &= Site.BlockSize == 0U && !Site.GridBlocks &&
                   Site.DynamicSharedBytes == K.Launch.DynamicSharedBytes &&
                   teamSize(K, 0) == K.Launch.MaxBlockSize;
    if (K.Origin.Model != Model::OpenMP || !Site.BlockSize)
      continue;
    K.Structure.LeavesLimitUnused |=
        Site.BlockSize == 0U && withoutOddThread(K) > teamSize(K, 0);
    Site.BlockSize = teamSize(K, *Site.BlockSize);
  }
  setLaunches(K, AddsNothing ? ArrayRef<LaunchSite>() : ArrayRef(K.Launches));
  if (any_of(K.Launches, hasSize))
    K.Launch.From = BlockSizeFrom::Host;
}

void occ::takeLaunches(Kernel &K, const Kernel &Other) {
  std::vector<LaunchSite> Sites = K.allLaunches();
  size_t Before = Sites.size();
  bool IsRun = Other.Launch.From == BlockSizeFrom::Profile;
  if (K.Launch.From == BlockSizeFrom::User ||
      Other.Launch.From == BlockSizeFrom::User ||
      K.Launch.From == BlockSizeFrom::Profile || (IsRun && Before))
    return;
  append_range(Sites, Other.allLaunches());
  std::vector<LaunchSite> Old = std::move(K.Launches);
  setLaunches(K, Sites);
  if (K.Launches.size() == Before) {
    K.Launches = std::move(Old);
    return;
  }
  if (Other.Launch.isSeen())
    K.Launch.From = Other.Launch.From;
  if (IsRun)
    K.Profile = Other.Profile;
  K.Structure.LeavesLimitUnused |= Other.Structure.LeavesLimitUnused;
  K.Occupancy.reset();
}

void occ::overrideLaunches(Kernel &K, Count BlockSize,
                           Count DynamicSharedBytes) {
  if (BlockSize) {
    K.Launch.BlockSize = *BlockSize;
    K.Launch.From = BlockSizeFrom::User;
  }
  if (DynamicSharedBytes)
    K.Launch.DynamicSharedBytes = DynamicSharedBytes;
  for (LaunchSite &Site : K.Launches) {
    if (K.Launch.From == BlockSizeFrom::User)
      Site.BlockSize = K.Launch.BlockSize;
    if (DynamicSharedBytes)
      Site.DynamicSharedBytes = DynamicSharedBytes;
  }
}

/// With the worst of the code that the link may give the kernel.
static Count wavesAt(const Kernel &K, const LaunchSite &Site) {
  if (!unitOf(K.Target) || !K.Resources.vectorRegisters())
    return std::nullopt;
  Launch How = K.Launch;
  How.BlockSize = Site.BlockSize.value_or(How.BlockSize);
  How.DynamicSharedBytes = Site.DynamicSharedBytes;
  unsigned Waves = residentWaves(K.Target, K.Resources, How);
  for (const Alternative &Other : K.Alternatives)
    Waves = std::min(Waves, residentWaves(K.Target, Other.Resources, How));
  return Waves;
}

void occ::chooseLaunch(Kernel &K) {
  chooseBlockSize(K.Launch);
  if (K.Launch.From == BlockSizeFrom::Kernel && !K.Launch.RequiredBlockSize)
    K.Launch.BlockSize = std::min<uint64_t>(*withoutOddThread(K), LargestBlock);
  if (K.Launches.empty())
    return;
  for (LaunchSite &Site : K.Launches)
    Site.Waves = wavesAt(K, Site);
  auto Rank = [](const LaunchSite &Site) {
    return std::make_tuple(!Site.BlockSize, -Site.TimeNs.value_or(0),
                           -int64_t(Site.Calls.value_or(0)), Site.Waves,
                           Site.DynamicSharedBytes.has_value(),
                           Site.GridBlocks.value_or(UINT64_MAX));
  };
  LaunchSite Chosen =
      *min_element(K.Launches, [&](const LaunchSite &A, const LaunchSite &B) {
        return Rank(A) < Rank(B);
      });
  K.Launch.BlockSize = Chosen.BlockSize.value_or(K.Launch.BlockSize);
  K.Launch.DynamicSharedBytes = Chosen.DynamicSharedBytes;
  K.Launch.GridBlocks = Chosen.GridBlocks;
  K.LaunchedAt = Chosen.Where;
  for (LaunchSite &Site : K.Launches)
    if (!Site.BlockSize)
      Site.Waves.reset();
  if (K.Launches.size() == 1 && Chosen.BlockSize)
    K.Launches.clear();
}
