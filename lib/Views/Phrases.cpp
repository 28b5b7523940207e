#include "Views/Phrases.h"
#include "Hardware/Limits.h"
#include "Support/Text.h"
#include "Views/LaunchText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;
using namespace occ;

static std::string bytes(uint64_t Value, StringRef What) {
  return (Twine(Value) + " B " + What).str();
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
    return Target.terms().Shared;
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
  // Without a stack there can be no spills. With one, a binary does not show
  // whether the callees spill.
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
    Parts.push_back(bytes(*R.SharedBytes, K.Target.terms().SharedInShort));
  if (R.SharedBytes && K.Launch.DynamicSharedBytes.value_or(0))
    Parts.back() += " + " + bytes(*K.Launch.DynamicSharedBytes, "dynamic");
  if (R.ScratchBytes)
    Parts.push_back(bytes(*R.ScratchBytes, K.Target.terms().Scratch));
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
    Parts.push_back(bytes(*R.SharedBytes, Target.terms().SharedInShort));
  if (Next.NeedsDynamicSharedBytes)
    Parts.push_back(bytes(*Next.NeedsDynamicSharedBytes, "dynamic ") +
                    Target.terms().SharedInShort.str());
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

std::string occ::doubtText(const Doubt &D) {
  switch (D.Kind) {
  case DoubtKind::Other:
  case DoubtKind::Failed:
  case DoubtKind::RefusedObject:
  case DoubtKind::Range:
    return D.Detail;
  case DoubtKind::OtherRegions:
  case DoubtKind::RegionsLeftOut:
    return "regions in other files can raise this at the link";
  case DoubtKind::Recursion:
    return "recursion can need more stack than this";
  case DoubtKind::PointerCall:
  case DoubtKind::RegionCall:
    return "a call through a pointer can be charged for a larger function in "
           "another file";
  case DoubtKind::OtherLLVM:
    return "compiled with LLVM " + D.Detail +
           ", which is not the compiler's own";
  case DoubtKind::LLVMOptions:
    return "without -mllvm " + D.Detail;
  case DoubtKind::LinkerOptions:
    return "without the link's " + D.Detail;
  case DoubtKind::StandInRuntime:
    return "with a stand-in for the OpenMP runtime";
  case DoubtKind::UnreadOptions:
  case DoubtKind::UnreadPtxasOptions:
    return "options from " + D.Detail + " were not read, and can change this";
  case DoubtKind::Wrapper:
    return "options that " + D.Detail + " adds can change this";
  case DoubtKind::CompileOnlyOptions:
    return "-mllvm " + D.Detail + " counts only if the link gets it too";
  case DoubtKind::AssumedLevel:
    return "the link is assumed to be at " + D.Detail +
           ", unless --opt-level gives its level";
  case DoubtKind::VendorLink:
    return D.Detail + " links with steps of its own, which can change this";
  case DoubtKind::UsedObjects:
    return "with device code from " + D.Detail;
  case DoubtKind::BrokenDebugInfo:
    return "the compiler's debug info is broken (" + D.Detail +
           "), and can make the link fail with \"Broken module found\", unless "
           "this file is compiled without -g and -gline-tables-only";
  case DoubtKind::TriedApart:
    return "tried apart from other kernels, because " + D.Detail;
  case DoubtKind::BeyondStandIn:
    return "the real runtime can need more for " + D.Detail;
  case DoubtKind::FromProfile:
    return "with the counts that " + D.Detail + " reports";
  case DoubtKind::RoundedShared:
    return "the profile rounds the dynamic shared memory, so the largest size "
           "is taken and the occupancy may be " +
           D.Detail;
  case DoubtKind::NotGiven:
    return D.Detail + " was not given";
  }
  llvm_unreachable("every kind has a case");
}

static StringRef influenceText(Influence Why) {
  switch (Why) {
  case Influence::LinkOrder:
    return "the order of the link";
  case Influence::OtherKernels:
    return "the program's other kernels";
  case Influence::LinkOptions:
    return "the link's options";
  case Influence::Other:
    break;
  }
  return "the rest of the build";
}

std::string occ::rangeText(const Occupancy &O, ArrayRef<Influence> Reasons) {
  std::vector<std::string> Names;
  Names.reserve(Reasons.size());
  for (Influence Why : Reasons)
    Names.push_back(influenceText(Why).str());
  return listText(Names) + " can move this between " +
         percentText(O, O.least()) + " and " + percentText(O, O.most());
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
    Add("dynamic " + K.Target.terms().Shared.str() +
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
  append_range(Clauses, launchCaveats(K));
  return Clauses;
}

std::string occ::flagsText(ArrayRef<std::string> Words) {
  return join(map_range(Words, quotedForShell), " ");
}

std::string occ::countCell(Count Value) { return Value ? utostr(*Value) : "?"; }

static std::string atLeast(Count Value, bool MayBeMore) {
  return countCell(Value) + (Value && MayBeMore ? "+" : "");
}

std::string occ::occupancyCell(const Kernel &K) {
  if (!K.Occupancy)
    return "unknown";
  if (K.Occupancy->Waves == 0)
    return "cannot launch";
  return (K.isUpperBound() ? "<=" : "") +
         percentText(*K.Occupancy, K.Occupancy->Waves);
}

std::string occ::limiterCell(const Kernel &K) {
  if (!K.Occupancy)
    return "?";
  return K.Occupancy->Limiters.empty() ? "-"
                                       : limitersText(K.Target, *K.Occupancy);
}

std::string occ::nextCell(const Kernel &K) {
  if (!K.Occupancy || !K.Occupancy->Next)
    return "";
  const NextLevel &Next = *K.Occupancy->Next;
  return needsText(K.Target, Next) + ": " +
         percentText(*K.Occupancy, Next.Waves);
}

std::string occ::sharedCell(const Kernel &K) {
  Count Total = K.Resources.SharedBytes;
  if (Total)
    *Total += K.Launch.DynamicSharedBytes.value_or(0);
  return atLeast(Total, !K.Launch.DynamicSharedBytes);
}

std::string occ::scratchCell(const Kernel &K) {
  return atLeast(K.Resources.ScratchBytes,
                 K.Resources.DynamicStack.value_or(false));
}

SpillCount occ::spillCount(const Resources &R) {
  uint64_t Sum = R.VGPRSpills.value_or(0) + R.SGPRSpills.value_or(0) +
                 R.CalleeSpillStores.value_or(0) +
                 divideCeil(R.SpillStoreBytes.value_or(0) +
                                R.CalleeSpillStoreBytes.value_or(0),
                            4);
  // A spill to memory needs a stack.
  bool HasStack = R.ScratchBytes != 0U || R.DynamicStack.value_or(false);
  bool KnowsOwn = R.VGPRSpills || R.SpillStoreBytes;
  bool KnowsCallees = R.CalleeSpillStores || R.CalleeSpillStoreBytes;
  if (HasStack && !KnowsOwn && Sum == 0)
    return {};
  return {Sum, HasStack && !(KnowsOwn && KnowsCallees)};
}

std::string occ::spillsCell(const Kernel &K) {
  SpillCount Spills = spillCount(K.Resources);
  return atLeast(Spills.Known, Spills.MayBeMore);
}

std::vector<std::string> occ::kernelNotes(const Kernel &K) {
  std::vector<std::string> Notes = caveats(K);
  if (K.Occupancy && !K.Occupancy->Cause.empty())
    Notes.insert(Notes.begin(), K.Occupancy->Cause);
  else if (!K.Occupancy && !unitOf(K.Target))
    Notes.insert(Notes.begin(), "there is no model of " + K.Target.Arch);
  else if (!K.Occupancy && Notes.empty())
    Notes.emplace_back("the register count is not known");
  for (const Note &N : failingLaunches(K))
    Notes.push_back(placeText(N.Where) + ": " + N.Text);
  for (const Cause &C : K.Causes)
    Notes.push_back(C.Detail);
  return Notes;
}

double occ::occupancyRank(const Kernel &K) {
  if (!K.Occupancy)
    return 0;
  return K.Occupancy->Waves ? K.Occupancy->percent() : -1;
}

std::vector<const Kernel *> occ::worstFirst(ArrayRef<Kernel> Kernels) {
  std::vector<std::tuple<std::pair<double, double>, double, int64_t, int64_t,
                         int64_t, const Kernel *>>
      Keys;
  Keys.reserve(Kernels.size());
  for (const Kernel &K : Kernels)
    Keys.emplace_back(K.Profile ? std::pair(-K.Profile->TimeNs.value_or(0),
                                            -double(K.Profile->Calls))
                                : std::pair(1.0, 0.0),
                      occupancyRank(K),
                      -int64_t(spillCount(K.Resources).Known.value_or(0)),
                      -int64_t(K.Resources.ScratchBytes.value_or(0)),
                      -int64_t(K.Resources.OwnRegisters.value_or(0)), &K);
  sort(Keys);
  std::vector<const Kernel *> Order;
  Order.reserve(Keys.size());
  for (const auto &Key : Keys)
    Order.push_back(std::get<const Kernel *>(Key));
  return Order;
}

std::string occ::kernelsSummary(ArrayRef<Kernel> Kernels) {
  size_t Counts[std::size(BasisKeys)] = {};
  for (const Kernel &K : Kernels)
    ++Counts[unsigned(K.Basis)];
  std::vector<std::string> Parts;
  for (size_t I = std::size(Counts); I--;)
    if (Counts[I])
      Parts.push_back((Twine(Counts[I]) + " " + BasisKeys[I]).str());
  return counted(Kernels.size(), "kernel") + " (" + join(Parts, ", ") + ")";
}

std::string occ::selectionText(size_t Shown, bool OnlyProblems, bool IsCutOff) {
  if (Shown == 0)
    return "none has a problem";
  return std::string("only the ") + (IsCutOff ? "first " : "") + utostr(Shown) +
         (OnlyProblems ? " with a problem" : "") +
         (Shown == 1 ? " is shown" : " are shown");
}
