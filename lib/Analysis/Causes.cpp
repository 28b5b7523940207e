#include "Analysis/Causes.h"
#include "Hardware/Chips.h"
#include "Views/CauseText.h"

using namespace llvm;
using namespace occ;

/// The step in which AMD's registers are allocated, at most.
static constexpr unsigned Granule = 8;

/// A call that costs no wave and only this much scratch is not worth a note.
static constexpr uint64_t SmallFrame = 64;

static unsigned wavesWith(const Kernel &K, Count Resources::*Member,
                          uint64_t Value) {
  Resources Other = K.Resources;
  Other.*Member = Value;
  // The compiler's padding follows the real counts.
  Other.AllocatedVGPRs = Other.AllocatedSGPRs = std::nullopt;
  return residentWaves(K.Target, Other, K.Launch);
}

static bool fitsLargestBlock(const Kernel &K, Resources Used) {
  Launch Largest = K.Launch;
  Largest.BlockSize = std::min<uint64_t>(
      K.Launch.MaxBlockSize.value_or(LargestBlock), LargestBlock);
  Largest.DynamicSharedBytes = 0;
  Used.SharedBytes = 0;
  return residentWaves(K.Target, Used, Largest) != 0;
}

bool occ::hasScratchAtTheCap(const Kernel &K) {
  if (!K.Resources.VGPRs || K.Launch.MaxBlockSize ||
      K.Launch.RequiredBlockSize || K.largestBlock() >= LargestBlock ||
      K.Resources.ScratchBytes == 0U)
    return false;
  Resources OneMore;
  OneMore.VGPRs = *K.Resources.VGPRs + Granule;
  return !fitsLargestBlock(K, OneMore);
}

static std::optional<CauseKind> idleDirectives(const Kernel &K) {
  const Structure &S = K.Structure;
  // A region without a loop is meant to run once.
  if (S.HasLoop == false || K.Origin.Mode == Mode::Bare)
    return std::nullopt;
  bool IsOneThread = (S.HasParallel == false && K.Origin.Mode != Mode::SPMD) ||
                     (S.HasTeams && K.Launch.MaxBlockSize == 1U);
  if (S.HasTeams == false)
    return IsOneThread ? CauseKind::Serial : CauseKind::OneTeam;
  if (IsOneThread)
    return CauseKind::OneThreadPerTeam;
  if (K.Origin.Mode == Mode::Generic)
    return CauseKind::GenericMode;
  return std::nullopt;
}

static bool isSetByRuntime(const Kernel &K) {
  // A function's count here leaves out its AGPRs.
  constexpr uint64_t MostWithoutAGPRs = 256;
  const Resources &R = K.Resources;
  if (!R.RuntimeRegisters || !K.isLimitedByRegisters() ||
      *R.RuntimeRegisters + Granule <=
          std::min(*R.vectorRegisters(), MostWithoutAGPRs))
    return false;
  return !R.OwnRegisters ||
         wavesWith(K, R.VGPRs ? &Resources::VGPRs : &Resources::Registers,
                   *R.OwnRegisters) > K.Occupancy->Waves;
}

static bool isHeldByPromotion(const Kernel &K) {
  const Resources &R = K.Resources;
  return R.PromotedBytes && R.PromotedBytes <= R.SharedBytes &&
         K.isLimitedBy(Limiter::Shared) &&
         wavesWith(K, &Resources::SharedBytes,
                   *R.SharedBytes - *R.PromotedBytes) > K.Occupancy->Waves;
}

/// An AMD kernel with no bound allows 1024 threads. An NVIDIA one promises
/// nothing, so that only matters where a launch has its size from the run.
static bool allowsTooMuch(const Kernel &K) {
  return K.Occupancy->Waves && !K.Launch.RequiredBlockSize &&
         (K.Launch.MaxBlockSize || !K.Target.isNvidia() ||
          any_of(K.Launches,
                 [](const LaunchSite &Site) { return !Site.BlockSize; })) &&
         !fitsLargestBlock(K, K.Resources);
}

/// Advice holds only for the launch that it was tried for.
static void dropStaleAdvice(Kernel &K) {
  size_t Before = K.Explain->Tried.size();
  uint64_t Dynamic = K.Launch.DynamicSharedBytes.value_or(0);
  erase_if(K.Explain->Tried, [&](const TriedAdvice &Advice) {
    return Advice.ForBlockSize && (Advice.ForBlockSize != K.Launch.BlockSize ||
                                   Advice.ForDynamicSharedBytes != Dynamic);
  });
  if (K.Explain->Tried.size() != Before)
    K.Explain->Hints.push_back(staleAdviceText(K));
}

/// Of the CUs, WGPs or SMs.
static unsigned unitsOf(const Product &On, const Gpu &Target) {
  const AmdChip *Chip = findAmdChip(Target);
  return Chip && Chip->IsRDNA && !Target.CUMode ? On.Units / 2 : On.Units;
}

void occ::findCauses(Kernel &K, const Product *On) {
  K.Causes.clear();
  if (!K.Occupancy)
    return;
  auto Add = [&](CauseKind Kind) {
    K.Causes.push_back({Kind, causeText(Kind, K)});
  };
  const Resources &R = K.Resources;
  if (std::optional<CauseKind> Kind = idleDirectives(K))
    Add(*Kind);
  if (unsigned Units = On ? unitsOf(*On, K.Target) : 0;
      K.Launch.GridBlocks &&
      *K.Launch.GridBlocks < Units * K.Occupancy->Blocks &&
      !K.hasCause(CauseKind::Serial) && !K.hasCause(CauseKind::OneTeam))
    K.Causes.push_back(
        {CauseKind::SmallGrid, smallGridText(K, On->Name, Units)});
  // In C, such a limit comes from an attribute that promises no launch.
  if (K.Structure.LeavesLimitUnused && K.Launch.From == BlockSizeFrom::Host &&
      K.Origin.Language == Language::Fortran)
    Add(CauseKind::UnusedLimit);
  // The state machine calls a body whatever its size.
  if (isSetByRuntime(K))
    Add(CauseKind::Runtime);
  else if (R.BodyCalls && K.Origin.Mode != Mode::Generic &&
           (K.isLimitedByRegisters() || R.ScratchBytes > SmallFrame))
    Add(CauseKind::NotInlined);
  if (isHeldByPromotion(K))
    Add(CauseKind::PromotedToLDS);
  // On gfx908 the AGPRs have a file of their own, and cost no wave.
  if (const AmdChip *Chip = findAmdChip(K.Target);
      Chip && Chip->AGPRs == AGPRFile::Unified && R.AGPRSpills &&
      R.AGPRSpills < R.VGPRs)
    if (unsigned Waves =
            wavesWith(K, &Resources::VGPRs, *R.VGPRs - *R.AGPRSpills);
        Waves > K.Occupancy->Waves)
      K.Causes.push_back({CauseKind::SpillsToAGPRs, agprSpillsText(K, Waves)});

  bool SpillsAtCap = hasScratchAtTheCap(K) &&
                     R.VGPRSpills.value_or(0) + R.CalleeSpillStores.value_or(0);
  // A profile does not show what bound the kernel declares.
  bool KnowsBound = !K.hasDoubt(DoubtKind::FromProfile);
  if (KnowsBound && allowsTooMuch(K))
    Add(CauseKind::BoundTooLarge);
  else if (KnowsBound && SpillsAtCap && !K.Structure.DeclaresBound)
    Add(CauseKind::RegisterCap);

  // With fewer registers it would only spill more.
  std::optional<NextLevel> &Next = K.Occupancy->Next;
  if (Next && Next->Needs.vectorRegisters() && K.Occupancy->Waves &&
      (SpillsAtCap || R.VGPRSpills.value_or(0) ||
       R.SpillStoreBytes.value_or(0)))
    Next.reset();
  if (!K.Explain)
    return;
  dropStaleAdvice(K);
  if (K.Structure.DeclaresBound && K.Launch.From != BlockSizeFrom::User)
    erase_if(K.Explain->Tried, [](const TriedAdvice &Advice) {
      return Advice.Kind == "launch-bound";
    });
  stable_sort(K.Explain->Tried, [](const TriedAdvice &A, const TriedAdvice &B) {
    return std::make_tuple(B.Risk, A.Waves, B.Resources.ScratchBytes) >
           std::make_tuple(A.Risk, B.Waves, A.Resources.ScratchBytes);
  });
}
