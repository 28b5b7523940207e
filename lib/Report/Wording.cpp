#include "Report/Wording.h"
#include "Model/Limits.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace occ;

static std::string bytes(uint64_t Value, StringRef What) {
  return (Twine(Value) + " B " + What).str();
}

static StringRef sharedWord(const Gpu &Target) {
  return Target.isNvidia() ? "shared" : "LDS";
}

std::string occ::placeText(const SourceLine &Where) {
  if (Where.Line == 0)
    return Where.File;
  return (Where.File.empty() ? "line " : Where.File + ":") + utostr(Where.Line);
}

std::string occ::percentText(const Occupancy &O, unsigned Waves) {
  return decimal(std::round(O.percent(Waves) * 10) / 10) + "%";
}

std::string occ::wavesText(const Gpu &Target, const Occupancy &O,
                           unsigned Waves) {
  std::optional<Unit> U = unitOf(Target);
  double Simds = U ? U->Simds : 1;
  const char *Per = U ? " waves/SIMD" : " waves/CU";
  return decimal(Waves / Simds) + " of " + decimal(O.MaxWaves / Simds) +
         (Target.isNvidia() ? " warps/SM" : Per);
}

std::string occ::listText(ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return join(Items, "");
  return join(Items.drop_back(), ", ") + " and " + Items.back();
}

static StringRef limiterText(const Gpu &Target, Limiter L) {
  switch (L) {
  case Limiter::VGPRs:
    return "VGPRs";
  case Limiter::SGPRs:
    return "SGPRs";
  case Limiter::Shared:
    return Target.isNvidia() ? "shared memory" : "LDS";
  case Limiter::Blocks:
    return Target.isNvidia() ? "blocks per SM" : "workgroup slots";
  case Limiter::BlockSize:
    return "block size";
  case Limiter::Attribute:
    return "the waves-per-EU attribute";
  case Limiter::Registers:
  case Limiter::Barriers:
    break;
  }
  return key(L);
}

std::string occ::limitersText(const Gpu &Target, const Occupancy &O) {
  std::vector<std::string> Names;
  Names.reserve(O.Limiters.size());
  for (Limiter L : O.Limiters)
    Names.push_back(limiterText(Target, L).str());
  return listText(Names);
}

std::string occ::spillsText(const Resources &R) {
  std::vector<std::string> Parts;
  if (R.VGPRSpills.value_or(0))
    Parts.push_back(counted(*R.VGPRSpills, "VGPR spill"));
  if (R.SGPRSpills.value_or(0))
    Parts.push_back(counted(*R.SGPRSpills, "SGPR spill"));
  if (R.SpillStoreBytes.value_or(0))
    Parts.push_back(bytes(*R.SpillStoreBytes, "spill stores"));
  if (R.SpillLoadBytes.value_or(0))
    Parts.push_back(bytes(*R.SpillLoadBytes, "spill loads"));
  if (R.CalleeSpillStores.value_or(0))
    Parts.push_back(counted(*R.CalleeSpillStores, "spill store") +
                    " in callees");
  if (R.CalleeSpillStoreBytes.value_or(0))
    Parts.push_back(bytes(*R.CalleeSpillStoreBytes, "spill stores in callees"));
  if (!Parts.empty())
    return join(Parts, ", ");
  // A spill needs a stack. With one, a binary cannot speak for the callees.
  bool HasStack = R.ScratchBytes != 0U || R.DynamicStack.value_or(false);
  if (!R.VGPRSpills && !R.SpillStoreBytes)
    return HasStack ? "" : "no spills";
  if (HasStack && !R.CalleeSpillStores && !R.CalleeSpillStoreBytes)
    return "no spills in the kernel itself";
  return "no spills";
}

std::string occ::resourcesText(const Kernel &K) {
  const Resources &R = K.Resources;
  std::vector<std::string> Parts;
  if (R.VGPRs)
    Parts.push_back(counted(*R.VGPRs, "VGPR"));
  if (R.VGPRs && R.AGPRs.value_or(0))
    Parts.back() += " (with " + counted(*R.AGPRs, "AGPR") + ")";
  if (R.SGPRs)
    Parts.push_back(counted(*R.SGPRs, "SGPR"));
  if (R.Registers)
    Parts.push_back(counted(*R.Registers, "register"));
  if (!R.vectorRegisters())
    Parts.push_back("registers unknown");
  if (R.SharedBytes)
    Parts.push_back(bytes(*R.SharedBytes, sharedWord(K.Target)));
  if (R.SharedBytes && K.Launch.DynamicSharedBytes.value_or(0))
    Parts.back() += " + " + bytes(*K.Launch.DynamicSharedBytes, "dynamic");
  if (R.ScratchBytes)
    Parts.push_back(
        bytes(*R.ScratchBytes, K.Target.isNvidia() ? "stack" : "scratch"));
  if (R.DynamicStack.value_or(false) && R.ScratchBytes)
    Parts.back() += " + dynamic stack";
  else if (R.DynamicStack.value_or(false))
    Parts.push_back("dynamic stack");
  if (R.Barriers.value_or(0) > 1)
    Parts.push_back(counted(*R.Barriers, "barrier"));
  std::string Spills = spillsText(R);
  if (R.vectorRegisters())
    Parts.push_back(Spills.empty() ? "spills unknown" : Spills);
  return join(Parts, ", ");
}

std::string occ::needsText(const Gpu &Target, const NextLevel &Next) {
  const Resources &R = Next.Needs;
  std::vector<std::string> Parts;
  if (R.VGPRs)
    Parts.push_back(counted(*R.VGPRs, "VGPR"));
  if (R.SGPRs)
    Parts.push_back(counted(*R.SGPRs, "SGPR"));
  if (R.Registers)
    Parts.push_back(counted(*R.Registers, "register"));
  if (R.SharedBytes)
    Parts.push_back(bytes(*R.SharedBytes, sharedWord(Target)));
  if (Next.NeedsDynamicSharedBytes)
    Parts.push_back(bytes(*Next.NeedsDynamicSharedBytes, "dynamic ") +
                    sharedWord(Target).str());
  if (R.Barriers)
    Parts.push_back(counted(*R.Barriers, "barrier"));
  return listText(Parts);
}

static std::string missingText(ArrayRef<std::string> Missing) {
  constexpr size_t MostNamed = 4;
  std::vector<std::string> Names = Missing.take_front(MostNamed).vec();
  if (Missing.size() > MostNamed)
    Names.push_back(utostr(Missing.size() - MostNamed) + " more");
  return "calls " + listText(Names) +
         (Missing.size() == 1 ? ", which is" : ", which are") +
         " not in this file";
}

/// Says so where the compiler's padding, and not the kernel, sets the level.
static std::string paddingText(const Kernel &K) {
  Limits L = limitsOf(K.Target, K.Resources, K.Launch);
  unsigned Resident = L.resident();
  L.Padded.reset();
  if (L.resident() == Resident)
    return "";
  NextLevel Padding;
  Padding.Needs.VGPRs = K.Resources.AllocatedVGPRs;
  Padding.Needs.SGPRs = K.Resources.AllocatedSGPRs;
  return "lowered by the compiler's padding to " + needsText(K.Target, Padding);
}

std::vector<std::string> occ::caveats(const Kernel &K) {
  std::vector<std::string> Clauses;
  auto Add = [&](StringRef Clause) {
    if (!Clause.empty())
      Clauses.push_back(Clause.str());
  };
  if (!K.Missing.empty())
    Add(missingText(K.Missing));
  if (!K.Launch.DynamicSharedBytes)
    Add(std::string(K.Target.isNvidia() ? "dynamic shared memory"
                                        : "dynamic LDS") +
        " is not counted, unless OCC_REMARKS_DYNAMIC_SHARED gives its size");
  if (K.Occupancy && unitOf(K.Target)) {
    Add(paddingText(K));
    Add(doubtAbout(K.Target, K.Occupancy->Waves));
    if (K.Target.isNvidia() && K.Occupancy->Waves &&
        K.Resources.SharedBytes.value_or(0) +
                K.Launch.DynamicSharedBytes.value_or(0) >
            NvidiaDefaultShared)
      Add("the launch must opt in to more than 48 KiB of shared memory");
  }
  append_range(Clauses, K.Notes);
  return Clauses;
}
