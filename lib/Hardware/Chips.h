// The hardware tables. docs/hardware.md gives their sources.

#ifndef OCC_HARDWARE_CHIPS_H
#define OCC_HARDWARE_CHIPS_H

#include "Hardware/Gpu.h"
#include <optional>
#include <vector>

namespace occ {

enum class AGPRFile { None, Separate, Unified };

struct AmdChip {
  /// The chips that share this row, separated by spaces.
  llvm::StringLiteral Names;
  unsigned SlotsPerSimd;
  /// Both count VGPRs at the default wave size. On RDNA, wave64 halves them.
  unsigned VGPRFile, VGPRGranule;
  unsigned MaxVGPRs;
  unsigned DefaultWaveSize;
  /// Both values are per CU, or on RDNA per WGP, where CU mode halves them.
  unsigned LDSPoolKiB, MaxGroups;
  unsigned LDSPerGroupKiB, LDSGranule;
  AGPRFile AGPRs;
  /// Whether code can choose its wave size, and between CU and WGP mode.
  bool IsRDNA;

  bool sgprsLimit() const { return DefaultWaveSize == 64; }
};

struct NvidiaChip {
  llvm::StringLiteral Names;
  unsigned MaxWarps, MaxBlocks;
  unsigned SharedKiB, OptInKiB;
  unsigned ReservedBytes, SharedGranule;
  unsigned RegistersPerBlock, SubPartitions;
  /// The barriers per SM; 0 on chips where barriers do not limit occupancy.
  unsigned Barriers;
};

/// The bytes of shared memory that an NVIDIA block gets without opting in.
inline constexpr uint64_t NvidiaDefaultShared = 48 * 1024;

const AmdChip *findAmdChip(const Gpu &Target);
const NvidiaChip *findNvidiaChip(const Gpu &Target);

/// Every processor in the tables, without the "a" and "f" variants.
std::vector<llvm::StringRef> knownProcessors();

/// The CU, WGP or SM on which a block lives.
struct Unit {
  llvm::StringLiteral Name;
  unsigned WaveSize;
  /// The SIMDs in the unit; 1 for NVIDIA, whose occupancy is given per SM.
  unsigned Simds;
  unsigned MaxWaves;
};

/// Absent for an unknown chip.
std::optional<Unit> unitOf(const Gpu &Target);

/// Returns the total that AMD's metadata would show as the VGPR count.
uint64_t combinedVGPRs(const AmdChip &Chip, uint64_t VGPRs, uint64_t AGPRs);

/// Returns why the chip may not really reach \p Waves per unit, or else "".
llvm::StringRef doubtAbout(const Gpu &Target, unsigned Waves);

} // namespace occ

#endif
