#include "Hardware/Limits.h"
#include "llvm/Support/MathExtras.h"
#include <climits>

using namespace llvm;
using namespace occ;

unsigned Limits::resident() const {
  unsigned Least = Padded.value_or(UINT_MAX);
  for (std::optional<unsigned> Limit : Blocks)
    Least = std::min(Least, Limit.value_or(UINT_MAX));
  return Least;
}

uint64_t occ::sharedPerBlock(const Gpu &Target) {
  if (const AmdChip *Chip = findAmdChip(Target))
    return Chip->LDSPerGroupKiB * 1024;
  return findNvidiaChip(Target)->OptInKiB * 1024;
}

namespace {
class AmdUnit {
  const AmdChip &Chip;
  const Unit U;

  unsigned wavesByVGPRs(uint64_t VGPRs) const {
    unsigned Scale = U.WaveSize / Chip.DefaultWaveSize;
    return Chip.VGPRFile / Scale /
           alignTo(std::max<uint64_t>(VGPRs, 1), Chip.VGPRGranule / Scale);
  }

  unsigned wavesBySGPRs(uint64_t SGPRs) const {
    constexpr unsigned File = 800, Granule = 16, TrapReserve = 16, Most = 112;
    if (!Chip.sgprsLimit())
      return Chip.SlotsPerSimd;
    return SGPRs > Most ? 0 : File / (alignTo(SGPRs, Granule) + TrapReserve);
  }

  /// Returns how many workgroups fit if each SIMD holds \p PerSimd waves. The
  /// result is absent, meaning no limit, if those waves fill all of its slots.
  std::optional<unsigned> groups(unsigned PerSimd, unsigned GroupWaves) const {
    if (PerSimd >= Chip.SlotsPerSimd)
      return std::nullopt;
    return U.Simds * PerSimd / GroupWaves;
  }

  Limits withoutRegisters(uint64_t LDS, unsigned GroupWaves) const {
    Limits L;
    L[Limiter::BlockSize] = U.MaxWaves / GroupWaves;
    if (GroupWaves > 1)
      L[Limiter::Blocks] = Chip.MaxGroups * U.Simds / 4;
    if (LDS > Chip.LDSPerGroupKiB * 1024)
      L[Limiter::Shared] = 0;
    else if (LDS)
      L[Limiter::Shared] =
          Chip.LDSPoolKiB * 1024 * U.Simds / 4 / alignTo(LDS, Chip.LDSGranule);
    return L;
  }

public:
  AmdUnit(const AmdChip &Chip, const Unit &U) : Chip(Chip), U(U) {}

  /// The waves per SIMD that the static LDS and the largest block allow.
  unsigned ceiling(uint64_t LDS, const Launch &How) const {
    unsigned GroupWaves =
        divideCeil(std::clamp<uint64_t>(How.MaxBlockSize.value_or(LargestBlock),
                                        1, LargestBlock),
                   U.WaveSize);
    return divideCeil(withoutRegisters(LDS, GroupWaves).resident() * GroupWaves,
                      U.Simds);
  }

  Limits limits(const Resources &Used, const Launch &How) const {
    unsigned GroupWaves = divideCeil(How.BlockSize, U.WaveSize);
    Limits L = withoutRegisters(Used.SharedBytes.value_or(0) +
                                    How.DynamicSharedBytes.value_or(0),
                                GroupWaves);
    uint64_t VGPRs = Used.VGPRs.value_or(0);
    L[Limiter::VGPRs] =
        groups(VGPRs > Chip.MaxVGPRs ? 0 : wavesByVGPRs(VGPRs), GroupWaves);
    L[Limiter::SGPRs] =
        groups(wavesBySGPRs(Used.SGPRs.value_or(0)), GroupWaves);

    unsigned ByVGPRs = wavesByVGPRs(Used.AllocatedVGPRs.value_or(0));
    unsigned BySGPRs = wavesBySGPRs(Used.AllocatedSGPRs.value_or(0));
    L.Padded = groups(std::min(ByVGPRs, BySGPRs), GroupWaves);
    // LLVM pads the VGPRs to match ceiling(). Any further padding comes from a
    // maximum in the waves-per-EU attribute.
    if (Used.AllocatedVGPRs &&
        ByVGPRs < ceiling(Used.SharedBytes.value_or(0), How))
      L[Limiter::Attribute] = L.Padded;
    return L;
  }
};
} // namespace

Count occ::harmfulPadding(const Gpu &Target, uint64_t LDS, const Launch &How) {
  const AmdChip *Chip = findAmdChip(Target);
  if (Chip && Chip->sgprsLimit() &&
      AmdUnit(*Chip, *unitOf(Target)).ceiling(LDS, How) == 9)
    return 72;
  return std::nullopt;
}

static std::optional<unsigned>
blocksByRegisters(const NvidiaChip &Chip, uint64_t Registers, unsigned Warps) {
  constexpr unsigned File = 65536, Granule = 256, PerThread = 255;
  if (Registers == 0)
    return std::nullopt;
  uint64_t PerWarp = alignTo(32 * Registers, Granule);
  // A block must fit as if there were four sub-partitions, even on sm_60.
  if (Registers > PerThread ||
      PerWarp * alignTo(Warps, 4) > Chip.RegistersPerBlock)
    return 0;
  return File / Chip.SubPartitions / PerWarp * Chip.SubPartitions / Warps;
}

static Limits nvidiaLimits(const NvidiaChip &Chip, const Resources &Used,
                           const Launch &How) {
  unsigned Warps = divideCeil(How.BlockSize, 32U);
  Limits L;
  L[Limiter::BlockSize] = Chip.MaxWarps / Warps;
  L[Limiter::Blocks] = Chip.MaxBlocks;
  L[Limiter::Registers] =
      blocksByRegisters(Chip, Used.Registers.value_or(0), Warps);
  if (Chip.Barriers && Used.Barriers.value_or(0))
    L[Limiter::Barriers] = Chip.Barriers / *Used.Barriers;

  // The driver splits the cache so that the most blocks fit. So assume the
  // largest shared memory pool, unless a profile gives the pool's size.
  uint64_t Shared =
      Used.SharedBytes.value_or(0) + How.DynamicSharedBytes.value_or(0);
  if (Shared > Chip.OptInKiB * 1024)
    L[Limiter::Shared] = 0;
  else if (Shared + Chip.ReservedBytes)
    // A driver never picks a pool that is too small for one block.
    L[Limiter::Shared] = std::max<uint64_t>(
        std::min<uint64_t>(Chip.SharedKiB * 1024,
                           How.SharedPoolBytes.value_or(LargestCount)) /
            alignTo(Shared + Chip.ReservedBytes, Chip.SharedGranule),
        1);
  return L;
}

Limits occ::limitsOf(const Gpu &Target, const Resources &Used,
                     const Launch &How) {
  Launch Sane = How;
  Sane.BlockSize = std::max(How.BlockSize, 1U);
  const AmdChip *Amd = findAmdChip(Target);
  Limits L = Amd ? AmdUnit(*Amd, *unitOf(Target)).limits(Used, Sane)
                 : nvidiaLimits(*findNvidiaChip(Target), Used, Sane);
  if (How.BlockSize == 0 || How.BlockSize > LargestBlock ||
      How.BlockSize > How.MaxBlockSize.value_or(LargestBlock) ||
      How.BlockSize != How.RequiredBlockSize.value_or(How.BlockSize))
    L[Limiter::BlockSize] = 0;
  return L;
}
