#include "Report/Cells.h"
#include "Model/Chips.h"
#include "Report/Wording.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace occ;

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
  return Notes;
}

double occ::occupancyRank(const Kernel &K) {
  if (!K.Occupancy)
    return 0;
  return K.Occupancy->Waves ? K.Occupancy->percent() : -1;
}

std::vector<const Kernel *> occ::worstFirst(ArrayRef<Kernel> Kernels) {
  std::vector<std::tuple<double, int64_t, int64_t, const Kernel *>> Keys;
  Keys.reserve(Kernels.size());
  for (const Kernel &K : Kernels)
    Keys.emplace_back(occupancyRank(K),
                      -int64_t(spillCount(K.Resources).Known.value_or(0)),
                      -int64_t(K.Resources.ScratchBytes.value_or(0)), &K);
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
