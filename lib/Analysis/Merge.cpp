#include "Analysis/Merge.h"
#include "Analysis/Identity.h"
#include "Analysis/Precedence.h"
#include "Source/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <malloc.h>

using namespace llvm;
using namespace occ;

namespace {
struct Listed : Copy {
  const KernelList *List;

  Listed(Kernel &K, const KernelList &List) : Copy{&K, List.In}, List(&List) {}
};

using TextPair = std::pair<StringRef, StringRef>;

/// Decides which copies with one symbol and one processor are the same kernel.
class Namesakes {
  /// Equal symbols prove that two copies are one kernel for a template's
  /// instance (IsTemplate), and for a region whose symbol identifies its file
  /// (IsUnique). For a symbol that is local to its file (IsLocal), they prove
  /// nothing.
  bool IsTemplate, IsUnique, IsLocal;
  /// The copies of each kernel, best first.
  std::vector<SmallVector<Listed, 2>> Kernels;
  StringMap<std::vector<size_t>> ByFile;
  std::vector<size_t> All;

  bool canBeSame(Listed Better, Listed Lesser) const {
    const Kernel &A = *Better.K, &B = *Lesser.K;
    if (Better.List == Lesser.List ||
        (A.Variant != B.Variant && !A.Variant.empty() && !B.Variant.empty()))
      return false;
    // A trial may not know target features such as :xnack+.
    if (A.Target.Arch != B.Target.Arch &&
        (Lesser.isFinal() || B.Target.Arch != B.Target.processor()))
      return false;
    bool Agree = agree(A.Resources, B.Resources);
    if (Lesser.isFinal() && !Agree)
      return false;
    if (IsTemplate)
      return true;
    // One copy's place may be a wrapper, and the other's the lambda it runs.
    bool BothPlaced = !A.Where.File.empty() && !B.Where.File.empty() &&
                      A.Structure.IsAtBody == B.Structure.IsAtBody;
    if (BothPlaced && A.Where.File != B.Where.File && !IsUnique)
      return false;
    // Between two objects, or two programs, one copy cannot be a later stage of
    // the other. So their numbers must agree.
    if (Better.isEmbedded() && Lesser.isEmbedded() &&
        Better.isFinal() == Lesser.isFinal())
      return Agree && (!IsLocal || IsUnique || BothPlaced);
    return Agree || A.Basis != B.Basis ||
           Better.isRecord() != Lesser.isRecord();
  }

  /// Keeps the work linear when thousands of files share a kernel's name.
  static constexpr size_t MostCompared = 64;

  std::optional<size_t> findAmong(ArrayRef<size_t> Candidates, Listed C,
                                  bool MustAgree) const {
    for (size_t I : Candidates.take_front(MostCompared))
      if ((!MustAgree || agree(Kernels[I][0].K->Resources, C.K->Resources)) &&
          all_of(ArrayRef(Kernels[I]).take_front(MostCompared),
                 [&](Listed Known) { return canBeSame(Known, C); }))
        return I;
    return std::nullopt;
  }

  std::optional<size_t> find(Listed C) {
    StringRef File = C.K->Where.File;
    for (bool MustAgree : {true, false})
      if (auto Found = findAmong(ByFile[File], C, MustAgree);
          Found && !File.empty())
        return Found;
    for (bool MustAgree : {true, false})
      for (ArrayRef<size_t> Candidates : {ArrayRef(ByFile[""]), ArrayRef(All)})
        if (auto Found = findAmong(Candidates, C, MustAgree))
          return Found;
    return std::nullopt;
  }

public:
  explicit Namesakes(MutableArrayRef<Listed> Copies) {
    DecodedSymbol D = decodeSymbol(Copies[0].K->Symbol);
    IsLocal = D.IsLocal || any_of(Copies, [](Listed C) {
                return C.List->Statics.contains(C.K->Symbol);
              });
    IsUnique = D.FileId.has_value();
    IsTemplate = !IsLocal && StringRef(D.Name).contains('<');
    stable_sort(Copies, outranks);
    for (Listed C : Copies) {
      std::optional<size_t> Known = find(C);
      if (!Known) {
        All.push_back(Kernels.size());
        ByFile[C.K->Where.File].push_back(Kernels.size());
        Kernels.push_back({C});
        continue;
      }
      Listed Best = Kernels[*Known][0];
      if (Best.K->Where.File.empty() && !C.K->Where.File.empty())
        ByFile[C.K->Where.File].push_back(*Known);
      completeFrom(Best, C);
      Kernels[*Known].push_back(C);
    }
  }

  void appendBest(std::vector<Listed> &To) const {
    for (ArrayRef<Listed> Copies : Kernels)
      To.push_back(Copies[0]);
  }
};
} // namespace

/// Returns, for each path, the shortest tail that no different path ends in.
static std::vector<StringRef> distinguishingTails(ArrayRef<StringRef> Paths) {
  auto ForEachTail = [](StringRef Path, function_ref<bool(StringRef)> IsDone) {
    size_t Slash = Path.size();
    do
      Slash = Path.rfind('/', Slash);
    while (!IsDone(Path.substr(Slash + 1)) && Slash != StringRef::npos);
  };
  DenseSet<StringRef> Distinct(Paths.begin(), Paths.end());
  DenseMap<StringRef, unsigned> Uses;
  for (StringRef Path : Distinct)
    ForEachTail(Path, [&](StringRef Tail) { return !++Uses[Tail]; });
  std::vector<StringRef> Tails(Paths.size());
  for (size_t I = 0; I < Paths.size(); ++I)
    ForEachTail(Paths[I], [&](StringRef Tail) {
      Tails[I] = Tail;
      return Uses[Tail] == 1;
    });
  return Tails;
}

/// Returns a label for each of the kernels that share an id, to go after the
/// id's '@'. Two labels can still be equal.
static std::vector<std::string> labelsFor(ArrayRef<Listed> Clash) {
  std::vector<StringRef> Files, Inputs;
  DenseMap<StringRef, DenseSet<StringRef>> InputsOf;
  for (Listed C : Clash) {
    Files.push_back(C.K->Where.File);
    Inputs.push_back(C.List->Input);
    InputsOf[Files.back()].insert(Inputs.back());
  }
  std::vector<std::string> Labels;
  for (auto [File, FileTail, InputTail] :
       zip(Files, distinguishingTails(Files), distinguishingTails(Inputs))) {
    bool NeedsInput = InputsOf[File].size() > 1;
    if (File.empty())
      Labels.emplace_back(NeedsInput || InputsOf.size() > 1 ? InputTail : "");
    else
      Labels.push_back(NeedsInput ? (FileTail + "," + InputTail).str()
                                  : FileTail.str());
  }
  return Labels;
}

static void makeIdsUnique(ArrayRef<Listed> Kept) {
  MapVector<TextPair, SmallVector<Listed, 1>> ById;
  ById.reserve(Kept.size());
  for (Listed C : Kept)
    ById[{C.K->Id, C.K->Target.Arch}].push_back(C);
  // The map's keys point into the old ids, so the new ids are collected first
  // and assigned last.
  std::vector<std::pair<Kernel *, std::string>> Renamed;
  StringMap<unsigned> Uses;
  for (auto &[Key, Clash] : ById) {
    if (Clash.size() == 1)
      continue;
    IdParts Parts = splitId(Key.first);
    for (auto [C, Label] : zip(Clash, labelsFor(Clash))) {
      std::string Id = joinId({Parts.Stem, Label, Parts.Ordinal});
      unsigned &Count = Uses[(Key.second + " " + Id).str()];
      auto IsTaken = [&, Arch = Key.second] {
        auto *Other = ById.find({Id, Arch});
        return Other != ById.end() && Other->second.size() == 1;
      };
      if (++Count > 1 || IsTaken())
        do
          Id = joinId({Parts.Stem, Label + "~" + utostr(Count), Parts.Ordinal});
        while (IsTaken() && ++Count);
      Renamed.emplace_back(C.K, std::move(Id));
    }
  }
  for (auto &[K, Id] : Renamed)
    K->Id = std::move(Id);
}

/// Moves \p Kept out of \p Lists. It empties the lists as it goes, so that a
/// large library is never in memory twice.
static std::vector<Kernel> gather(ArrayRef<Listed> Kept,
                                  MutableArrayRef<KernelList> Lists) {
  constexpr size_t Batch = 20000;
  std::vector<std::vector<size_t>> PlacesOf(Lists.size());
  for (auto [Place, C] : enumerate(Kept))
    PlacesOf[C.List - Lists.data()].push_back(Place);
  std::vector<Kernel> All;
  std::vector<size_t> Places;
  All.reserve(Kept.size());
  for (auto [List, Own] : zip_equal(Lists, PlacesOf)) {
    size_t Before = All.size();
    for (size_t Place : Own)
      All.emplace_back(std::move(*Kept[Place].K)).Input = List.Input;
    append_range(Places, Own);
    List = {};
    if (Before / Batch != All.size() / Batch)
      malloc_trim(0);
  }
  for (size_t I = 0; I < All.size(); ++I)
    while (Places[I] != I) {
      std::swap(All[I], All[Places[I]]);
      std::swap(Places[I], Places[Places[I]]);
    }
  return All;
}

std::vector<Kernel> occ::mergeKernels(std::vector<KernelList> Lists) {
  MapVector<TextPair, SmallVector<Listed, 1>> BySymbol;
  std::vector<Listed> Kept;
  for (KernelList &List : Lists)
    for (Kernel &K : List.Kernels)
      if (Lists.size() == 1 || K.Symbol.empty())
        Kept.emplace_back(K, List);
      else
        BySymbol[{K.Symbol, K.Target.processor()}].emplace_back(K, List);
  for (auto &[Key, Copies] : BySymbol)
    if (Copies.size() == 1)
      Kept.push_back(Copies[0]);
    else
      Namesakes(Copies).appendBest(Kept);

  makeIdsUnique(Kept);
  stable_sort(Kept,
              [](Listed A, Listed B) { return inSourceOrder(*A.K, *B.K); });
  return gather(Kept, Lists);
}
