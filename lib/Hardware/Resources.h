// What a kernel uses. A value that is unknown or does not apply is absent.

#ifndef OCC_HARDWARE_RESOURCES_H
#define OCC_HARDWARE_RESOURCES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace occ {

using Count = std::optional<uint64_t>;

/// No count in a kernel is larger, so sums and products of two cannot overflow.
inline constexpr uint64_t LargestCount = UINT32_MAX;

struct Resources {
  /// AMD. As in the metadata, VGPRs includes the AGPRs' share.
  Count VGPRs, AGPRs, SGPRs, VGPRSpills, SGPRSpills;
  /// What the kernel descriptor requests, where the compiler padded it.
  Count AllocatedVGPRs, AllocatedSGPRs;
  /// Spill instructions in the functions that the kernel calls.
  Count CalleeSpillStores;

  /// NVIDIA.
  Count Registers, SpillStoreBytes, SpillLoadBytes, Barriers;
  Count CalleeSpillStoreBytes, CalleeSpillLoadBytes;

  /// Static LDS or shared memory per block, and stack per thread.
  Count SharedBytes, ScratchBytes;
  /// Whether the stack can grow past ScratchBytes.
  std::optional<bool> DynamicStack;

  // What is behind these counts. Each is set only where there is something to
  // say.

  /// The bodies of OpenMP constructs that have stayed calls.
  Count BodyCalls;
  /// The part of SharedBytes that the compiler made from private data.
  Count PromotedBytes;
  /// The most registers that a function of a runtime takes, where that is more
  /// than the user's own code takes.
  Count RuntimeRegisters, OwnRegisters;
  /// The AGPRs of a kernel that has no matrix instruction. They can only hold
  /// values for which there was no VGPR.
  Count AGPRSpills;

  /// The vendor's main register count.
  Count vectorRegisters() const { return VGPRs ? VGPRs : Registers; }
};

struct ResourceField {
  llvm::StringLiteral Key;
  Count Resources::*Member;
};

/// Every count, under its name in records and in their order.
inline constexpr ResourceField ResourceFields[] = {
    {"vgprs", &Resources::VGPRs},
    {"agprs", &Resources::AGPRs},
    {"sgprs", &Resources::SGPRs},
    {"registers", &Resources::Registers},
    {"shared_bytes", &Resources::SharedBytes},
    {"scratch_bytes", &Resources::ScratchBytes},
    {"vgpr_spills", &Resources::VGPRSpills},
    {"sgpr_spills", &Resources::SGPRSpills},
    {"callee_spill_stores", &Resources::CalleeSpillStores},
    {"spill_store_bytes", &Resources::SpillStoreBytes},
    {"spill_load_bytes", &Resources::SpillLoadBytes},
    {"callee_spill_store_bytes", &Resources::CalleeSpillStoreBytes},
    {"callee_spill_load_bytes", &Resources::CalleeSpillLoadBytes},
    {"barriers", &Resources::Barriers},
    {"allocated_vgprs", &Resources::AllocatedVGPRs},
    {"allocated_sgprs", &Resources::AllocatedSGPRs},
};

inline constexpr ResourceField DetailFields[] = {
    {"body_calls", &Resources::BodyCalls},
    {"promoted_bytes", &Resources::PromotedBytes},
    {"runtime_registers", &Resources::RuntimeRegisters},
    {"own_registers", &Resources::OwnRegisters},
    {"agpr_spills", &Resources::AGPRSpills},
};

/// Whether every count that both know is the same.
inline bool agree(const Resources &A, const Resources &B) {
  return llvm::all_of(ResourceFields, [&](const ResourceField &F) {
    return !(A.*F.Member) || !(B.*F.Member) || A.*F.Member == B.*F.Member;
  });
}

struct SpillCount {
  /// Spilled registers and, in callees, spill stores. NVIDIA's bytes count as
  /// one for every four that are stored. Absent if nothing is known.
  Count Known;
  /// Whether callees may spill more than Known holds.
  bool MayBeMore = false;
};

SpillCount spillCount(const Resources &R);

} // namespace occ

#endif
