#include "Object/HostMatch.h"
#include "Object/AmdReferences.h"
#include "Object/Formats.h"
#include "Source/Names.h"
#include "Support/Files.h"
#include <map>

using namespace llvm;
using namespace occ;

static std::optional<ElfView> viewOf(StringRef Bytes) {
  std::optional<ElfView> View = expectedToOptional(ElfView::create(Bytes));
  if (!View || errorToBool(View->readSections()) ||
      errorToBool(View->readSectionNames()) || errorToBool(View->readSymbols()))
    return std::nullopt;
  return View;
}

static bool isFunction(const Elf::Sym &Symbol) {
  return Symbol.isDefined() && Symbol.getType() == ELF::STT_FUNC &&
         Symbol.st_size;
}

LinkedFile::LinkedFile(ArrayRef<Piece> Pieces, const StringSet<> &KernelSymbols)
    : View(viewOf(Pieces.front().HostBytes)), Kernels(KernelSymbols) {
  for (const Piece &P : Pieces)
    PieceDigests.insert(digestOfBytes(P.Bytes));
  for (StringRef Symbol : Kernels.keys())
    if (Symbol.starts_with("__omp_offloading_"))
      if (DecodedSymbol D = decodeSymbol(Symbol); D.FileId) {
        RegionStems.insert(D.Stem);
        RegionFiles.insert(*D.FileId);
      }
  if (View && !occ::isStripped(*View))
    for (const Elf::Sym &Symbol : View->Symbols)
      if (isFunction(Symbol))
        Functions[View->nameOf(Symbol)].push_back(&Symbol);
}

/// For each code section, marks the bytes that a link may change. A linker also
/// rewrites instructions around a relocation, as for thread-local variables.
static std::map<unsigned, BitVector> relocatedBytes(const ElfView &Object) {
  constexpr uint64_t Before = 4, After = 12;
  std::map<unsigned, BitVector> BySection;
  for (const Elf::Shdr &Table : Object.Sections) {
    if (Table.sh_type != ELF::SHT_RELA ||
        Table.sh_info >= Object.Sections.size())
      continue;
    const Elf::Shdr &Code = Object.Sections[Table.sh_info];
    if (!(Code.sh_flags & ELF::SHF_EXECINSTR) ||
        Code.sh_size > Object.File.getBufSize())
      continue;
    BitVector &Bits = BySection[Table.sh_info];
    Bits.resize(Code.sh_size);
    for (const Elf::Rela &Entry : Object.relocationsIn(Table))
      if (uint64_t At = Entry.r_offset; At < Bits.size())
        Bits.set(At - std::min(At, Before),
                 std::min<uint64_t>(At + After, Bits.size()));
  }
  return BySection;
}

bool LinkedFile::hasFunction(const ElfView &Object, const Elf::Sym &Function,
                             const BitVector &Relocated) const {
  ArrayRef<uint8_t> Own = Object.contentsOf(Function, Function.st_size);
  return any_of(
      Functions.at(Object.nameOf(Function)), [&](const Elf::Sym *Linked) {
        ArrayRef<uint8_t> Theirs = View->contentsOf(*Linked, Linked->st_size);
        if (Theirs.size() != Own.size())
          return false;
        for (size_t I = 0, At = Function.st_value; I < Own.size(); ++I, ++At)
          if (Own[I] != Theirs[I] && !(At < Relocated.size() && Relocated[At]))
            return false;
        return true;
      });
}

LinkedFile::Match LinkedFile::compare(StringRef Bytes,
                                      ArrayRef<const Piece *> Pieces) const {
  Match Result;
  std::optional<ElfView> Object = viewOf(Bytes);
  if (!Object)
    return Result;
  bool Differs = false, RegistersCode = false, HasMain = false;
  size_t Routines = 0, Shared = 0;
  std::vector<const Elf::Sym *> ToCompare;
  for (const Elf::Sym &Symbol : Object->Symbols) {
    StringRef Name = Object->nameOf(Symbol);
    bool IsGlobal = Symbol.getBinding() == ELF::STB_GLOBAL;
    if (!Symbol.isDefined()) {
      Result.Needed.push_back(Name);
      RegistersCode |= Name.ends_with("RegisterFatBinary");
    } else if (Name.consume_back(".region_id")) {
      DecodedSymbol D = decodeSymbol(Name = Name.ltrim('.'));
      if (D.FileId && RegionFiles.contains(*D.FileId) && D.Name == "main")
        Result.Kin = Kinship::Close;
      else if (RegionStems.contains(D.Stem))
        Result.Kin = std::max(Result.Kin, isStripped() && D.Name != "main"
                                              ? Kinship::Close
                                              : Kinship::Main);
      Differs |= !Kernels.contains(Name);
    } else if (IsGlobal && Kernels.contains(Name)) {
      Result.Kin = Kinship::Close;
    }
    // Skip weak functions, since the link may have taken another object's copy.
    if (!isFunction(Symbol) || Symbol.getBinding() == ELF::STB_WEAK)
      continue;
    bool IsMain = is_contained({"main", "_QQmain", "MAIN__"}, Name);
    if (IsGlobal)
      Result.Defined.push_back(Name);
    Routines += IsGlobal && !IsMain;
    if (!Functions.contains(Name))
      continue;
    Shared += IsGlobal && !IsMain;
    HasMain |= IsMain;
    ToCompare.push_back(&Symbol);
  }
  if (Shared && 2 * Shared >= Routines)
    Result.Kin = Kinship::Close;
  else if (HasMain && RegistersCode)
    Result.Kin = std::max(Result.Kin, Kinship::Main);

  // Do not compare functions after LTO, which generates the host's code anew.
  if (none_of(Object->Sections, [&](const Elf::Shdr &S) {
        return Object->nameOf(S).contains(".lto");
      })) {
    std::map<unsigned, BitVector> Relocated = relocatedBytes(*Object);
    for (const Elf::Sym *Function : ToCompare)
      Differs = Differs ||
                !hasFunction(*Object, *Function, Relocated[Function->st_shndx]);
  }
  // Finished device code passes through the link unchanged, so compare it.
  bool IsFinished = RegistersCode && all_of(Pieces, [](const Piece *P) {
                      return is_contained({Format::Fatbin, Format::Bundle,
                                           Format::CompressedBundle},
                                          formatOf(P->Bytes));
                    });
  Differs |= IsFinished && any_of(Pieces, [&](const Piece *P) {
               return !PieceDigests.contains(digestOfBytes(P->Bytes));
             });
  Result.Is = Differs                        ? Code::Differs
              : IsFinished || Pieces.empty() ? Code::Same
                                             : Code::Alike;
  return Result;
}
