#include "Hardware/Occupancy.h"
#include "Hardware/Limits.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace occ;

static unsigned wavesPerBlock(const Gpu &Target, const Launch &How) {
  return divideCeil(How.BlockSize, unitOf(Target)->WaveSize);
}

unsigned occ::residentWaves(const Gpu &Target, const Resources &Used,
                            const Launch &How) {
  return limitsOf(Target, Used, How).resident() * wavesPerBlock(Target, How);
}

BestBlock occ::bestBlock(const Gpu &Target, const Resources &Used,
                         const Launch &How) {
  unsigned WaveSize = unitOf(Target)->WaveSize;
  unsigned Largest = std::min<uint64_t>(
      How.RequiredBlockSize.value_or(How.MaxBlockSize.value_or(LargestBlock)),
      LargestBlock);
  BestBlock Best;
  unsigned MostThreads = 0;
  Launch Tried = How;
  for (unsigned Size = alignTo(Largest, WaveSize); Size; Size -= WaveSize) {
    Tried.BlockSize = std::min(Size, Largest);
    unsigned Blocks = limitsOf(Target, Used, Tried).resident();
    if (Blocks * Tried.BlockSize > MostThreads) {
      MostThreads = Blocks * Tried.BlockSize;
      Best = {Tried.BlockSize, Blocks * (Size / WaveSize)};
    }
  }
  return Best;
}

unsigned occ::largestBlockThatFits(const Gpu &Target, const Resources &Used,
                                   Launch How) {
  How.BlockSize = LargestBlock;
  while (How.BlockSize && !limitsOf(Target, Used, How).resident())
    How.BlockSize -= unitOf(Target)->WaveSize;
  return How.BlockSize;
}

void occ::applyCut(const Gpu &Target, const NextLevel &Next, Resources &Used,
                   Launch &How) {
  // LLVM derives register padding from the static LDS, so both change together.
  if (Next.Needs.SharedBytes && (Used.AllocatedVGPRs || Used.AllocatedSGPRs) &&
      !limitsOf(Target, Used, How)[Limiter::Attribute]) {
    Used.AllocatedVGPRs.reset();
    Used.AllocatedSGPRs = harmfulPadding(Target, *Next.Needs.SharedBytes, How);
  }
  for (const ResourceField &Field : ResourceFields)
    if (Next.Needs.*Field.Member)
      Used.*Field.Member = Next.Needs.*Field.Member;
  if (Next.NeedsDynamicSharedBytes)
    How.DynamicSharedBytes = Next.NeedsDynamicSharedBytes;
}

/// Returns the largest value below \p Current at which one resource, taken
/// alone, lets more than \p Blocks blocks fit.
static uint64_t largestAllowing(const Gpu &Target, Launch How, Limiter Which,
                                Count Resources::*Member, uint64_t Current,
                                unsigned Blocks) {
  How.DynamicSharedBytes = 0;
  uint64_t Fits = 0, TooMuch = Current;
  while (TooMuch - Fits > 1) {
    Resources Only;
    uint64_t Middle = Fits + (TooMuch - Fits) / 2;
    Only.*Member = Middle;
    std::optional<unsigned> Limit = limitsOf(Target, Only, How)[Which];
    (!Limit || *Limit > Blocks ? Fits : TooMuch) = Middle;
  }
  return Fits;
}

/// Returns the value to which each resource must drop, so that more than
/// \p Blocks blocks fit.
static NextLevel cutBeyond(const Gpu &Target, Resources Used, Launch How,
                           const Limits &L, unsigned Blocks) {
  static constexpr std::pair<Limiter, Count Resources::*> Cuttable[] = {
      {Limiter::VGPRs, &Resources::VGPRs},
      {Limiter::SGPRs, &Resources::SGPRs},
      {Limiter::Registers, &Resources::Registers},
      {Limiter::Barriers, &Resources::Barriers},
  };
  auto Holds = [&](Limiter Which) { return L[Which] && *L[Which] <= Blocks; };
  NextLevel Next;
  for (auto [Which, Member] : Cuttable)
    if (Holds(Which))
      Next.Needs.*Member = largestAllowing(Target, How, Which, Member,
                                           (Used.*Member).value_or(0), Blocks);
  if (Holds(Limiter::Shared)) {
    // Cut the dynamic part first, because that needs no change to the kernel.
    uint64_t Static = Used.SharedBytes.value_or(0);
    uint64_t Dynamic = How.DynamicSharedBytes.value_or(0);
    uint64_t Total =
        largestAllowing(Target, How, Limiter::Shared, &Resources::SharedBytes,
                        Static + Dynamic, Blocks);
    if (Dynamic)
      Next.NeedsDynamicSharedBytes = Total - std::min(Total, Static);
    if (Total < Static)
      Next.Needs.SharedBytes = Total;
  }
  applyCut(Target, Next, Used, How);
  Next.Waves = residentWaves(Target, Used, How);
  return Next;
}

static std::optional<NextLevel> nextLevel(const Gpu &Target,
                                          const Resources &Used,
                                          const Launch &How, const Limits &L) {
  unsigned Now = L.resident();
  // The compiler's padding can rule out the nearest level, so try higher ones.
  unsigned Last = Used.AllocatedVGPRs || Used.AllocatedSGPRs
                      ? L[Limiter::BlockSize].value_or(0)
                      : 0;
  for (unsigned Blocks = Now; Blocks == Now || Blocks < Last; ++Blocks)
    if (NextLevel Next = cutBeyond(Target, Used, How, L, Blocks);
        Next.Waves > Now * wavesPerBlock(Target, How))
      return Next;
  return std::nullopt;
}

static std::vector<Limiter> tiedLimiters(const Limits &L) {
  // Name the limiter by the real register counts, even where the padded ones
  // set the level.
  Limits Real = L;
  Real.Padded.reset();
  unsigned Blocks = Real.resident();
  std::vector<Limiter> Tied;
  for (unsigned I = 0; I < L.Blocks.size(); ++I)
    if (L.Blocks[I] == Blocks)
      Tied.push_back(Limiter(I));
  return Tied;
}

std::optional<Occupancy> occ::computeOccupancy(const Gpu &Target,
                                               const Resources &Used,
                                               const Launch &How) {
  std::optional<Unit> U = unitOf(Target);
  if (!U || !(Target.isNvidia() ? Used.Registers : Used.VGPRs))
    return std::nullopt;
  Limits L = limitsOf(Target, Used, How);
  Occupancy Result;
  Result.Blocks = L.resident();
  Result.Waves = Result.Blocks * wavesPerBlock(Target, How);
  Result.MaxWaves = U->MaxWaves;
  assert(Result.Waves <= Result.MaxWaves && "the block size always limits");
  // The driver sizes the shared memory pool for each launch. So ignore the pool
  // when judging other resources, and blame it only if it alone costs blocks.
  Launch AnyPool = How;
  AnyPool.SharedPoolBytes.reset();
  if (Limits Free = limitsOf(Target, Used, AnyPool);
      Free.resident() > Result.Blocks) {
    Result.Limiters = {Limiter::Shared};
  } else if (Result.Waves < Result.MaxWaves) {
    Result.Limiters = tiedLimiters(Free);
    Result.Next = nextLevel(Target, Used, AnyPool, Free);
  }
  if (How.From == BlockSizeFrom::Assumed)
    if (BestBlock Best = bestBlock(Target, Used, How); Best.Waves)
      Result.Best = Best;
  return Result;
}

void occ::chooseBlockSize(Launch &How) {
  if (How.From == BlockSizeFrom::User || How.isSeen())
    return;
  Count Declared =
      How.RequiredBlockSize ? How.RequiredBlockSize : How.MaxBlockSize;
  if (Declared > LargestBlock && !How.RequiredBlockSize)
    Declared = LargestBlock;
  How.BlockSize = Declared.value_or(AssumedBlock);
  How.From = Declared ? BlockSizeFrom::Kernel : BlockSizeFrom::Assumed;
}
