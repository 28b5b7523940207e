#include "Compare/Match.h"
#include "Analysis/Identity.h"
#include "Source/Names.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace occ;

namespace {
/// A named kernel, or the regions of one routine in their order, on one target.
struct Routine {
  SmallVector<const Kernel *, 1> Kernels;
  bool Matched = false;

  const Kernel &first() const { return *Kernels.front(); }
};

/// What two routines must share to be taken for the same in one round.
enum Trait : unsigned {
  Stem = 1,
  Name = 2,
  TargetId = 4,
  IdFile = 8,
  Path = 16,
};
} // namespace

/// From most to least alike. The last finds a kernel whose symbol changed with
/// its parameters or its compiler.
static constexpr unsigned Rounds[] = {Stem | TargetId | IdFile | Path,
                                      Stem | TargetId | IdFile,
                                      Stem | IdFile,
                                      Stem | Path,
                                      Stem | TargetId,
                                      Stem,
                                      Name | Path,
                                      Name};

static IdParts idOf(const Kernel &K) {
  if (!K.Id.empty())
    return splitId(K.Id);
  return {K.Symbol.empty() ? StringRef(K.Name) : StringRef(K.Symbol), "", 0};
}

static std::string keyOf(const Kernel &K, unsigned Traits) {
  IdParts Id = idOf(K);
  std::string Key = K.Target.processor().str();
  for (auto [T, Value] : {std::pair<Trait, StringRef>(Stem, Id.Stem),
                          {Name, K.Name.empty() ? Id.Stem : StringRef(K.Name)},
                          {TargetId, K.Target.Arch},
                          {IdFile, Id.File},
                          {Path, K.Where.File}})
    if (Traits & T)
      (Key += '\0') += Value;
  return Key;
}

/// Splits \p R if it holds an id twice. That happens when two files have a
/// routine of the same name.
static void addSeparately(const Routine &R, std::vector<Routine> &Routines) {
  using Origin = std::pair<StringRef, std::optional<uint64_t>>;
  std::map<std::pair<Origin, unsigned>, unsigned> TimesSeen;
  std::map<std::pair<Origin, unsigned>, Routine> Parts;
  for (const Kernel *K : R.Kernels) {
    Origin From(K->Where.File, decodeSymbol(K->Symbol).FileId);
    unsigned Copy = TimesSeen[{From, idOf(*K).Ordinal}]++;
    Parts[{From, Copy}].Kernels.push_back(K);
  }
  append_range(Routines, make_second_range(Parts));
}

static std::vector<Routine> routinesOf(ArrayRef<Kernel> Kernels,
                                       const DenseSet<const Kernel *> &Taken) {
  StringMap<size_t> Index;
  std::vector<Routine> ById, Routines;
  for (const Kernel &K : Kernels) {
    if (Taken.contains(&K))
      continue;
    auto [Entry, IsNew] =
        Index.try_emplace(keyOf(K, Stem | TargetId | IdFile), ById.size());
    if (IsNew)
      ById.emplace_back();
    ById[Entry->second].Kernels.push_back(&K);
  }
  auto Before = [](const Kernel *A, const Kernel *B) {
    return idOf(*A).Ordinal < idOf(*B).Ordinal;
  };
  for (Routine &R : ById) {
    stable_sort(R.Kernels, Before);
    if (std::adjacent_find(R.Kernels.begin(), R.Kernels.end(),
                           std::not_fn(Before)) == R.Kernels.end())
      Routines.push_back(std::move(R));
    else
      addSeparately(R, Routines);
  }
  return Routines;
}

/// 0 for equal resources; each count that both know adds less than 1.
static double distance(const Kernel &A, const Kernel &B) {
  auto Apart = [](Count X, Count Y) {
    if (!X || !Y || X == Y)
      return 0.0;
    return std::abs(double(*X) - double(*Y)) / double(*X + *Y);
  };
  double Sum = Apart(A.Launch.BlockSize, B.Launch.BlockSize);
  for (const ResourceField &Field : ResourceFields)
    Sum += Apart(A.Resources.*Field.Member, B.Resources.*Field.Member);
  return Sum;
}

/// Pairs every region of the shorter routine, in order, so that an edited one
/// is never taken for one removed and one new. Returns the least distance with
/// which that can be done, and adds the pairs to \p Pairs if it is given.
static double align(const Routine &Old, const Routine &New,
                    std::vector<KernelPair> *Pairs) {
  bool Grew = Old.Kernels.size() < New.Kernels.size();
  ArrayRef<const Kernel *> Short = (Grew ? Old : New).Kernels,
                           Long = (Grew ? New : Old).Kernels;
  size_t Gaps = Long.size() - Short.size();

  // After row I, Cost[G] pairs Short[0..I] within Long[0..I + G].
  std::vector<double> Cost(Gaps + 1);
  std::vector<bool> Skips(Short.size() * (Gaps + 1));
  for (size_t I = 0; I < Short.size(); ++I)
    for (size_t G = 0; G <= Gaps; ++G) {
      Cost[G] += distance(*Short[I], *Long[I + G]);
      if (G && Cost[G - 1] < Cost[G]) {
        Cost[G] = Cost[G - 1];
        Skips[I * (Gaps + 1) + G] = true;
      }
    }

  for (size_t I = Short.size(), G = Gaps; Pairs && I + G;) {
    const Kernel *InLong = Long[I + G - 1], *InShort = nullptr;
    if (I == 0 || Skips[(I - 1) * (Gaps + 1) + G])
      --G;
    else
      InShort = Short[--I];
    Pairs->push_back(Grew ? KernelPair{InShort, InLong}
                          : KernelPair{InLong, InShort});
  }
  return Cost[Gaps] + Gaps;
}

/// Pairs as many as it can of routines that only their resources tell apart.
static void matchClosest(MutableArrayRef<Routine *> Old,
                         MutableArrayRef<Routine *> New,
                         std::vector<KernelPair> &Pairs) {
  // Beyond this many candidates, they are paired by their register counts.
  constexpr size_t MostCandidates = 10000;
  std::vector<std::tuple<double, size_t, size_t>> Candidates;
  if (size_t All = Old.size() * New.size(); All > 1 && All <= MostCandidates) {
    for (size_t I = 0; I < Old.size(); ++I)
      for (size_t J = 0; J < New.size(); ++J)
        Candidates.emplace_back(align(*Old[I], *New[J], nullptr), I, J);
    sort(Candidates);
  } else {
    for (MutableArrayRef<Routine *> Side : {Old, New})
      stable_sort(Side, [](const Routine *A, const Routine *B) {
        return A->first().Resources.vectorRegisters() <
               B->first().Resources.vectorRegisters();
      });
    for (size_t I = 0; I < std::min(Old.size(), New.size()); ++I)
      Candidates.emplace_back(0, I, I);
  }
  for (auto [Distance, I, J] : Candidates)
    if (!Old[I]->Matched && !New[J]->Matched) {
      align(*Old[I], *New[J], &Pairs);
      Old[I]->Matched = New[J]->Matched = true;
    }
}

/// A second build of a kernel from the same file is not a new kernel. If it
/// were, a stale copy beside it would take its place and hide its changes.
static void matchCopies(ArrayRef<Routine> Before,
                        MutableArrayRef<Routine> After,
                        std::vector<KernelPair> &Pairs) {
  constexpr unsigned Traits = Stem | TargetId | Path;
  StringMap<SmallVector<Routine *, 1>> Copies;
  for (Routine &R : After)
    if (!R.Matched && !R.first().Where.File.empty())
      Copies[keyOf(R.first(), Traits)].push_back(&R);
  if (Copies.empty())
    return;
  for (const Routine &Original : Before)
    for (Routine *Copy : Copies.lookup(keyOf(Original.first(), Traits)))
      if (!std::exchange(Copy->Matched, true))
        align(Original, *Copy, &Pairs);
}

/// A symbol such as stencil_27_gpu can be read as a region on one side, and as
/// the user's own name on a side that knows more. It is one kernel all the
/// same.
static std::vector<KernelPair> matchRereadSymbols(ArrayRef<Kernel> Old,
                                                  ArrayRef<Kernel> New) {
  DenseMap<std::pair<StringRef, StringRef>, const Kernel *> BySymbol;
  for (const Kernel &K : Old)
    if (isAmbiguous(K.Symbol))
      BySymbol[{K.Symbol, K.Target.Arch}] = &K;
  std::vector<KernelPair> Pairs;
  for (const Kernel &K : New)
    if (auto Found = BySymbol.find({K.Symbol, K.Target.Arch});
        Found != BySymbol.end() &&
        !idOf(*Found->second).Ordinal != !idOf(K).Ordinal) {
      Pairs.push_back({Found->second, &K});
      BySymbol.erase(Found);
    }
  return Pairs;
}

std::vector<KernelPair> occ::matchKernels(ArrayRef<Kernel> Old,
                                          ArrayRef<Kernel> New) {
  std::vector<KernelPair> Pairs = matchRereadSymbols(Old, New);
  DenseSet<const Kernel *> Taken;
  for (KernelPair Pair : Pairs) {
    Taken.insert(Pair.Old);
    Taken.insert(Pair.New);
  }
  std::vector<Routine> Before = routinesOf(Old, Taken),
                       After = routinesOf(New, Taken);
  for (unsigned Traits : Rounds) {
    StringMap<std::pair<SmallVector<Routine *, 1>, SmallVector<Routine *, 1>>>
        Groups;
    for (Routine &R : Before)
      if (!R.Matched)
        Groups[keyOf(R.first(), Traits)].first.push_back(&R);
    for (Routine &R : After)
      if (!R.Matched)
        Groups[keyOf(R.first(), Traits)].second.push_back(&R);
    for (auto &Group : Groups)
      matchClosest(Group.second.first, Group.second.second, Pairs);
  }
  matchCopies(Before, After, Pairs);
  for (const Routine &R : Before)
    if (!R.Matched)
      for (const Kernel *K : R.Kernels)
        Pairs.push_back({K, nullptr});
  for (const Routine &R : After)
    if (!R.Matched)
      for (const Kernel *K : R.Kernels)
        Pairs.push_back({nullptr, K});
  return Pairs;
}
