#include "Hardware/Chips.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace occ;

// clang-format off
static constexpr AmdChip AmdChips[] = {
  // The columns: wave slots per SIMD; VGPR file, granule and maximum; wave
  // size; LDS pool, workgroups, LDS per workgroup and LDS granule; AGPRs; RDNA.
  {"gfx803",
   8,  256,  4,  256,  64, 64,  16, 64,  512,  AGPRFile::None, false},
  {"gfx801 gfx802 gfx805 gfx810 gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c "
   "gfx9-generic",
   10, 256,  4,  256,  64, 64,  16, 64,  512,  AGPRFile::None, false},
  {"gfx908",
   10, 256,  4,  256,  64, 64,  16, 64,  512,  AGPRFile::Separate, false},
  {"gfx90a gfx940 gfx941 gfx942 gfx9-4-generic",
   8,  512,  8,  512,  64, 64,  16, 64,  512,  AGPRFile::Unified, false},
  {"gfx950",
   8,  512,  8,  512,  64, 160, 16, 160, 1280, AGPRFile::Unified, false},
  {"gfx1010 gfx1011 gfx1012 gfx1013 gfx10-1-generic",
   20, 1024, 8,  256,  32, 128, 32, 64,  512,  AGPRFile::None, true},
  {"gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 gfx10-3-generic "
   "gfx1102 gfx1103 gfx1150 gfx1152 gfx1153 gfx1154 gfx11-generic "
   "gfx1170 gfx1171 gfx1172 gfx11-7-generic",
   16, 1024, 16, 256,  32, 128, 32, 64,  1024, AGPRFile::None, true},
  {"gfx1100 gfx1101 gfx1151 gfx1200 gfx1201 gfx12-generic "
   "gfx1310 gfx13-generic",
   16, 1536, 24, 256,  32, 128, 32, 64,  1024, AGPRFile::None, true},
  {"gfx1250 gfx1251 gfx12-5-generic",
   16, 1024, 16, 1024, 32, 320, 16, 320, 2048, AGPRFile::None, false},
};

/// The chips for whose figures LLVM's back end is the only source.
static constexpr StringLiteral Provisional =
    "gfx1154 gfx1170 gfx1171 gfx1172 gfx11-7-generic gfx1250 gfx1251 "
    "gfx12-5-generic gfx1310 gfx13-generic";

static constexpr NvidiaChip NvidiaChips[] = {
  // Per SM: warps, blocks, shared KiB. Per block: opt-in KiB, reserved bytes,
  // shared granule, registers. Per SM again: sub-partitions, barriers.
  {"sm_50",                64, 32, 64,  48,  0,    256, 65536, 4, 0},
  {"sm_52 sm_61",          64, 32, 96,  48,  0,    256, 65536, 4, 0},
  {"sm_53 sm_62",          64, 32, 64,  48,  0,    256, 32768, 4, 0},
  {"sm_60",                64, 32, 64,  48,  0,    256, 65536, 2, 0},
  {"sm_70 sm_72",          64, 32, 96,  96,  0,    256, 65536, 4, 0},
  {"sm_75",                32, 16, 64,  64,  0,    256, 65536, 4, 0},
  {"sm_80",                64, 32, 164, 163, 1024, 128, 65536, 4, 0},
  {"sm_86 sm_88",          48, 16, 100, 99,  1024, 128, 65536, 4, 0},
  {"sm_87",                48, 16, 164, 163, 1024, 128, 65536, 4, 0},
  {"sm_89",                48, 24, 100, 99,  1024, 128, 65536, 4, 0},
  {"sm_90 sm_100 sm_103",  64, 32, 228, 227, 1024, 128, 65536, 4, 64},
  {"sm_101 sm_110",        48, 24, 228, 227, 1024, 128, 65536, 4, 24},
  {"sm_120 sm_121",        48, 24, 100, 99,  1024, 128, 65536, 4, 24},
};
// clang-format on

template <typename Chip>
static StringMap<const Chip *> byName(ArrayRef<Chip> Table) {
  StringMap<const Chip *> Index;
  for (const Chip &Row : Table)
    for (StringRef Name : split(Row.Names, ' '))
      Index[Name] = &Row;
  return Index;
}

// The next two functions never destroy their indexes, because the plugin can
// report while its process exits.

const AmdChip *occ::findAmdChip(const Gpu &Target) {
  static const auto &Index = *new auto(byName<AmdChip>(AmdChips));
  return Index.lookup(Target.processor());
}

const NvidiaChip *occ::findNvidiaChip(const Gpu &Target) {
  static const auto &Index = *new auto(byName<NvidiaChip>(NvidiaChips));
  StringRef Name = Target.Arch;
  if (!Name.consume_back("a"))
    Name.consume_back("f");
  return Index.lookup(Name);
}

std::vector<StringRef> occ::knownProcessors() {
  std::vector<StringRef> Names;
  for (const AmdChip &Chip : AmdChips)
    append_range(Names, split(Chip.Names, ' '));
  for (const NvidiaChip &Chip : NvidiaChips)
    append_range(Names, split(Chip.Names, ' '));
  auto Key = [](StringRef Name) {
    return std::make_tuple(Name.front(), Name.size(), Name);
  };
  sort(Names, [&](StringRef A, StringRef B) { return Key(A) < Key(B); });
  return Names;
}

std::optional<Unit> occ::unitOf(const Gpu &Target) {
  if (const NvidiaChip *Chip = findNvidiaChip(Target))
    return Unit{"SM", 32, 1, Chip->MaxWarps};
  const AmdChip *Chip = findAmdChip(Target);
  if (!Chip)
    return std::nullopt;
  if (!Chip->IsRDNA)
    return Unit{"CU", Chip->DefaultWaveSize, 4, 4 * Chip->SlotsPerSimd};
  unsigned WaveSize = Target.WaveSize == 64 ? 64 : 32;
  if (Target.CUMode)
    return Unit{"CU", WaveSize, 2, 2 * Chip->SlotsPerSimd};
  return Unit{"WGP", WaveSize, 4, 4 * Chip->SlotsPerSimd};
}

uint64_t occ::combinedVGPRs(const AmdChip &Chip, uint64_t VGPRs,
                            uint64_t AGPRs) {
  if (Chip.AGPRs == AGPRFile::Unified && AGPRs)
    return alignTo(VGPRs, 4) + AGPRs;
  return std::max(VGPRs, AGPRs);
}

StringRef occ::doubtAbout(const Gpu &Target, unsigned Waves) {
  const AmdChip *Chip = findAmdChip(Target);
  if (!Chip)
    return "";
  StringRef Name = Target.processor();
  if (is_contained(split(Provisional, ' '), Name))
    return "the figures for this chip are provisional";
  if (Name == "gfx9-4-generic")
    return "modelled as gfx942, while gfx950 has more LDS";
  if (Name == "gfx11-generic")
    return "modelled as gfx1102, while some gfx11 chips have more VGPRs";
  if (Chip->SlotsPerSimd == 10 && Waves > 32)
    return "this chip may dispatch only 8 waves/SIMD";
  return "";
}
