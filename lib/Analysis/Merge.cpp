#include "Analysis/Merge.h"
#include "Analysis/Evaluate.h"
#include "Analysis/Identity.h"
#include "Hardware/Occupancy.h"
#include "Source/Names.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace occ;

namespace {
struct Copy {
  Kernel *K;
  const KernelList *List;

  bool isFinal() const { return K->Basis == Basis::Final; }
  bool isRecord() const { return List->Kind == KernelList::Record; }
  bool isEmbedded() const { return List->Kind == KernelList::Embedded; }
};

using TextPair = std::pair<StringRef, StringRef>;

/// Sorts the copies that share a symbol and a processor into kernels.
class Namesakes {
  /// Whether equal symbols mean one source: a template's instance, or a region
  /// whose symbol identifies its file.
  bool IsTemplate, IsUnique, IsLocal;
  /// The copies of each kernel, best first.
  std::vector<SmallVector<Copy, 2>> Kernels;
  StringMap<std::vector<size_t>> ByFile;
  std::vector<size_t> All;

  bool canBeSame(Copy Better, Copy Lesser) const {
    const Kernel &A = *Better.K, &B = *Lesser.K;
    if (Better.List == Lesser.List)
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
    bool BothPlaced = !A.Where.File.empty() && !B.Where.File.empty();
    if (BothPlaced && A.Where.File != B.Where.File && !IsUnique)
      return false;
    // Two objects, or two programs: neither was made from the other.
    if (Better.isEmbedded() && Lesser.isEmbedded() &&
        Better.isFinal() == Lesser.isFinal())
      return Agree && (!IsLocal || IsUnique || BothPlaced);
    return Agree || A.Basis != B.Basis ||
           Better.isRecord() != Lesser.isRecord();
  }

  /// Keeps the work linear when thousands of files share a kernel's name.
  static constexpr size_t MostCompared = 64;

  std::optional<size_t> findAmong(ArrayRef<size_t> Candidates, Copy C,
                                  bool MustAgree) const {
    for (size_t I : Candidates.take_front(MostCompared))
      if ((!MustAgree || agree(Kernels[I][0].K->Resources, C.K->Resources)) &&
          all_of(ArrayRef(Kernels[I]).take_front(MostCompared),
                 [&](Copy Known) { return canBeSame(Known, C); }))
        return I;
    return std::nullopt;
  }

  std::optional<size_t> find(Copy C) {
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

  static void complete(Kernel &K, const Kernel &Lesser) {
    if (K.Where.File.empty() && !Lesser.Where.File.empty()) {
      K.Where.File = Lesser.Where.File;
      K.Id = Lesser.Id;
    }
    if (!K.Where.Line && K.Where.File == Lesser.Where.File)
      K.Where.Line = Lesser.Where.Line;
    if (K.Compiler.empty())
      K.Compiler = Lesser.Compiler;
    if (Lesser.Basis <= Basis::Partial || !agree(K.Resources, Lesser.Resources))
      return;
    if (!K.Explain)
      K.Explain = Lesser.Explain;
    for (auto Spills :
         {&Resources::CalleeSpillStores, &Resources::SpillStoreBytes,
          &Resources::SpillLoadBytes, &Resources::CalleeSpillStoreBytes,
          &Resources::CalleeSpillLoadBytes})
      if (!(K.Resources.*Spills))
        K.Resources.*Spills = Lesser.Resources.*Spills;
  }

  /// A record knows what the user said of the launch when it was compiled.
  static void takeLaunch(Kernel &K, const Launch &Recorded) {
    bool TakesSize = Recorded.From == BlockSizeFrom::User &&
                     K.Launch.From != BlockSizeFrom::User;
    bool TakesShared = !K.Launch.DynamicSharedBytes.value_or(0) &&
                       Recorded.DynamicSharedBytes != 0U;
    if (TakesSize) {
      K.Launch.BlockSize = Recorded.BlockSize;
      K.Launch.From = BlockSizeFrom::User;
    }
    if (TakesShared)
      K.Launch.DynamicSharedBytes = Recorded.DynamicSharedBytes;
    if (TakesSize || TakesShared)
      evaluate(K);
  }

public:
  explicit Namesakes(MutableArrayRef<Copy> Copies) {
    DecodedSymbol D = decodeSymbol(Copies[0].K->Symbol);
    IsLocal = D.IsLocal || any_of(Copies, [](Copy C) {
                return C.List->Statics.contains(C.K->Symbol);
              });
    IsUnique = D.FileId.has_value();
    IsTemplate = !IsLocal && StringRef(D.Name).contains('<');
    stable_sort(Copies, [](Copy A, Copy B) {
      return std::make_tuple(A.K->Basis, A.isRecord(),
                             !A.K->Where.File.empty()) >
             std::make_tuple(B.K->Basis, B.isRecord(),
                             !B.K->Where.File.empty());
    });
    for (Copy C : Copies) {
      std::optional<size_t> Known = find(C);
      if (!Known) {
        All.push_back(Kernels.size());
        ByFile[C.K->Where.File].push_back(Kernels.size());
        Kernels.push_back({C});
        continue;
      }
      Copy Best = Kernels[*Known][0];
      if (Best.K->Where.File.empty() && !C.K->Where.File.empty())
        ByFile[C.K->Where.File].push_back(*Known);
      complete(*Best.K, *C.K);
      if (C.isRecord() && !Best.isRecord())
        takeLaunch(*Best.K, C.K->Launch);
      Kernels[*Known].push_back(C);
    }
  }

  void appendBest(std::vector<Copy> &To) const {
    for (ArrayRef<Copy> Copies : Kernels)
      To.push_back(Copies[0]);
  }
};
} // namespace

/// For each path, its shortest tail that no different path ends in.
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

/// What to put after the '@' of kernels that share an id. Some may still match.
static std::vector<std::string> labelsFor(ArrayRef<Copy> Clash) {
  std::vector<StringRef> Files, Inputs;
  DenseMap<StringRef, DenseSet<StringRef>> InputsOf;
  for (Copy C : Clash) {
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

static void makeIdsUnique(ArrayRef<Copy> Kept) {
  MapVector<TextPair, SmallVector<Copy, 1>> ById;
  ById.reserve(Kept.size());
  for (Copy C : Kept)
    ById[{C.K->Id, C.K->Target.Arch}].push_back(C);
  // The keys point into the old ids, so the new ones wait here.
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

std::vector<Kernel> occ::mergeKernels(std::vector<KernelList> Lists) {
  MapVector<TextPair, SmallVector<Copy, 1>> BySymbol;
  std::vector<Copy> Kept;
  for (KernelList &List : Lists)
    for (Kernel &K : List.Kernels)
      if (Lists.size() == 1 || K.Symbol.empty())
        Kept.push_back({&K, &List});
      else
        BySymbol[{K.Symbol, K.Target.processor()}].push_back({&K, &List});
  for (auto &[Key, Copies] : BySymbol)
    if (Copies.size() == 1)
      Kept.push_back(Copies[0]);
    else
      Namesakes(Copies).appendBest(Kept);

  makeIdsUnique(Kept);
  stable_sort(Kept, [](Copy A, Copy B) { return inSourceOrder(*A.K, *B.K); });
  std::vector<Kernel> Merged;
  Merged.reserve(Kept.size());
  for (Copy C : Kept)
    Merged.push_back(std::move(*C.K));
  return Merged;
}
