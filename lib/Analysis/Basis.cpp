#include "Analysis/Basis.h"

using namespace llvm;
using namespace occ;

/// The best basis that numbers with this doubt can have.
static Basis bestDespite(DoubtKind Kind) {
  switch (Kind) {
  case DoubtKind::Recursion:
  case DoubtKind::RoundedShared:
    return Basis::Final;
  case DoubtKind::OtherRegions:
  case DoubtKind::RegionCall:
  case DoubtKind::UnreadPtxasOptions:
  case DoubtKind::Wrapper:
  case DoubtKind::CompileOnlyOptions:
  case DoubtKind::AssumedLevel:
  case DoubtKind::UsedObjects:
  case DoubtKind::RefusedObject:
  case DoubtKind::BrokenDebugInfo:
  case DoubtKind::Range:
    return Basis::Predicted;
  case DoubtKind::Other:
  case DoubtKind::RegionsLeftOut:
  case DoubtKind::PointerCall:
  case DoubtKind::OtherLLVM:
  case DoubtKind::LLVMOptions:
  case DoubtKind::LinkerOptions:
  case DoubtKind::StandInRuntime:
  case DoubtKind::UnreadOptions:
  case DoubtKind::VendorLink:
  case DoubtKind::TriedApart:
  case DoubtKind::BeyondStandIn:
  case DoubtKind::FromProfile:
    return Basis::Estimated;
  case DoubtKind::NotGiven:
    return Basis::Partial;
  case DoubtKind::Failed:
    return Basis::Unknown;
  }
  llvm_unreachable("every kind has a case");
}

Basis occ::basisOf(std::optional<Evidence> CountedBy, bool LacksCallees,
                   ArrayRef<Doubt> Doubts) {
  if (!CountedBy)
    return Basis::Unknown;
  assert(hasSeenCode(*CountedBy) && "only code has a register count");
  Basis Result = Basis::Estimated;
  // A binary's count already allows for the callees that it lacks.
  if (CountedBy == Evidence::Binary)
    Result = Basis::Final;
  else if (LacksCallees)
    Result = Basis::Partial;
  else if (CountedBy == Evidence::Trial)
    Result = Basis::Predicted;
  for (const Doubt &D : Doubts)
    Result = std::min(Result, bestDespite(D.Kind));
  return Result;
}
