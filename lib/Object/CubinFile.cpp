#include "Object/CubinFile.h"
#include "Kernel/Structure.h"
#include "Object/ElfView.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace occ;
using support::endian::read16le;
using support::endian::read32le;

namespace {
/// The kinds of attribute in .nv.info, which `cuobjdump -elf` prints by name.
enum InfoAttribute : uint8_t {
  MaxThreads = 0x05,
  RequiredThreads = 0x10,
  FrameSize = 0x11,
  MinStackSize = 0x12,
  RegisterCount = 0x2f,
  NumBarriers = 0x4c,
  Annotations = 0x55,
};
constexpr uint8_t CompatIsArchSpecific = 0x09;

/// Bits of a symbol's st_other field.
constexpr uint8_t EntryFlag = 0x10, SpaceMask = 0xe0, SharedSpace = 0x40;

/// The parts of .nv.callgraph. Each part starts with the pair (0, this value).
enum GraphPart : int32_t { Calls = -1, AddressTaken = -2, IndirectCalls = -3 };

struct Attribute {
  uint8_t Kind;
  /// An attribute has its value either in Immediate or in Data.
  uint16_t Immediate;
  StringRef Data;

  uint32_t word(size_t Index) const {
    return Data.size() < 4 * (Index + 1) ? 0
                                         : read32le(&Data.data()[4 * Index]);
  }
};

class CubinParser {
  ElfView &View;
  CubinFile &Cubin;
  /// For each section, the function that starts at its offset 0.
  std::vector<CubinSymbol *> FunctionIn;
  std::map<std::pair<uint32_t, uint64_t>, CubinSymbol *> VariableAt;
  bool IsArchSpecific = false, IsFamilySpecific = false,
       HasUnreadSpills = false;

  CubinSymbol *symbol(uint32_t Index) const {
    return Index < Cubin.Symbols.size() ? &Cubin.Symbols[Index] : nullptr;
  }

  CubinSymbol *functionIn(uint32_t Section) const {
    return Section < FunctionIn.size() ? FunctionIn[Section] : nullptr;
  }

  Error readSymbols() {
    ArrayRef<Elf::Word> LargeIndices;
    for (const Elf::Shdr &Section : View.Sections)
      if (Section.sh_type == ELF::SHT_SYMTAB_SHNDX)
        if (Error E = View.File.getSectionContentsAsArray<Elf::Word>(Section)
                          .moveInto(LargeIndices))
          return E;
    if (Error E = View.readSymbols())
      return E;
    ArrayRef<Elf::Sym> Symbols = View.Symbols;
    if (Symbols.empty())
      return failure("it has no symbol table");
    Cubin.Symbols.resize(Symbols.size());
    FunctionIn.resize(View.Sections.size());
    for (auto [Index, Symbol] : enumerate(Symbols))
      readSymbol(Symbol,
                 Symbol.st_shndx == ELF::SHN_XINDEX &&
                         Index < LargeIndices.size()
                     ? uint32_t(LargeIndices[Index])
                     : uint32_t(Symbol.st_shndx),
                 Cubin.Symbols[Index]);
    return Error::success();
  }

  void readSymbol(const Elf::Sym &From, uint32_t Section, CubinSymbol &To) {
    if (From.getType() == ELF::STT_SECTION)
      return;
    To.Name = View.nameOf(From);
    To.IsDefined = Section && Section < View.Sections.size();
    To.IsLocal = From.getBinding() == ELF::STB_LOCAL;
    To.IsWeak = From.getBinding() == ELF::STB_WEAK;
    To.IsFunction = From.getType() == ELF::STT_FUNC;
    To.IsKernel = To.IsFunction && (From.st_other & EntryFlag);
    To.IsShared = !To.IsFunction && (From.st_other & SpaceMask) == SharedSpace;
    if (!To.IsDefined)
      return;
    if (To.IsShared) {
      To.Size = std::min<uint64_t>(From.st_size, LargestCount);
      To.Alignment = std::clamp<uint64_t>(From.st_value, 1, LargestCount);
    } else if (!To.IsFunction) {
      VariableAt[{Section, From.st_value}] = &To;
    } else if (From.st_value == 0) {
      FunctionIn[Section] = &To;
      // Older toolkits keep the counts of barriers and registers in the
      // section's header. Newer ones use attributes.
      To.Barriers = View.Sections[Section].sh_flags >> 20 & 0x7f;
      if (uint32_t Registers = View.Sections[Section].sh_info >> 24)
        To.Registers = Registers;
    }
  }

  static Error forEachAttribute(StringRef Data,
                                function_ref<void(const Attribute &)> Visit) {
    constexpr char SizedFormat = 4;
    while (Data.size() >= 4) {
      uint16_t Immediate = read16le(Data.data() + 2);
      size_t Size = Data[0] == SizedFormat ? Immediate : 0;
      if (Size > Data.size() - 4)
        break;
      Visit({uint8_t(Data[1]), Immediate, Data.substr(4, Size)});
      Data = Data.drop_front(4 + Size);
    }
    return Data.empty() ? Error::success()
                        : failure("an attribute runs past its section");
  }

  void readFileAttribute(const Attribute &A) const {
    CubinSymbol *Function = symbol(A.word(0));
    if (!Function || A.Data.size() != 8)
      return;
    uint32_t Value = A.word(1);
    if (A.Kind == RegisterCount)
      std::tie(Function->Registers, Function->RegistersAt) =
          std::pair(Value, A.Data.data() + 4);
    else if (A.Kind == FrameSize)
      Function->FrameBytes = Value;
    else if (A.Kind == MinStackSize && Value == UINT32_MAX)
      Function->DynamicStack = true;
    else if (A.Kind == MinStackSize) // CUDA 12 can repeat it as 0.
      Function->StackBytes =
          std::max<uint64_t>(Value, Function->StackBytes.value_or(0));
  }

  static void readFunctionAttribute(const Attribute &A, CubinSymbol &Function) {
    if (A.Kind == NumBarriers)
      Function.Barriers = A.Immediate & 0xff;
    if (A.Kind != MaxThreads && A.Kind != RequiredThreads)
      return;
    uint64_t Size = 1;
    for (size_t Axis = 0; Axis < 3; ++Axis)
      Size = std::min(Size * A.word(Axis), LargestCount);
    if (Size)
      (A.Kind == MaxThreads ? Function.MaxBlockSize
                            : Function.RequiredBlockSize) = Size;
  }

  ArrayRef<uint8_t> codeIn(uint32_t Section) const {
    return expectedToOptional(
               View.File.getSectionContents(View.Sections[Section]))
        .value_or(ArrayRef<uint8_t>());
  }

  void readSpills(const Attribute &A, uint32_t Section, CubinSymbol &Function) {
    constexpr uint32_t SpillRefill = 1;
    for (size_t I = 0; 4 * I < A.Data.size() && !HasUnreadSpills; I += 2) {
      std::optional<CubinSpill> Spill =
          decodeSpill(codeIn(Section), A.word(I + 1));
      // Stop at an annotation of another kind, since its length is unknown.
      HasUnreadSpills = A.word(I) != SpillRefill || !Spill;
      if (!HasUnreadSpills)
        Function.Spills.push_back(*Spill);
    }
  }

  void findSavedRegisters() const {
    for (auto [Symbol, Entry] : zip(Cubin.Symbols, View.Symbols))
      if (Symbol.IsFunction && !Symbol.IsKernel && functionIn(Entry.st_shndx))
        addSavedRegisters(codeIn(Entry.st_shndx), Entry.st_value, Entry.st_size,
                          Symbol.Spills);
  }

  void readCallGraph(StringRef Data) const {
    int32_t Part = Calls;
    for (; Data.size() >= 8; Data = Data.drop_front(8)) {
      uint32_t First = read32le(Data.data());
      uint32_t Second = read32le(Data.data() + 4);
      CubinSymbol *Function = symbol(First);
      if (!First)
        Part = int32_t(Second);
      else if (Function && Part == Calls && symbol(Second))
        Function->Uses.push_back(Second);
      else if (Function && Part == AddressTaken)
        Function->AddressTakenAs.push_back(View.stringAt(Second));
      else if (Function && Part == IndirectCalls)
        Function->IndirectCalls.push_back(View.stringAt(Second));
    }
  }

  CubinSymbol *ownerOf(uint32_t Section, uint64_t Offset) const {
    if (CubinSymbol *Function = functionIn(Section))
      return Function;
    auto After = VariableAt.upper_bound({Section, Offset});
    if (After == VariableAt.begin() || std::prev(After)->first.first != Section)
      return nullptr;
    return std::prev(After)->second;
  }

  template <typename Entry> Error readRelocations(const Elf::Shdr &Section) {
    ArrayRef<Entry> Entries;
    if (Error E = View.File.getSectionContentsAsArray<Entry>(Section).moveInto(
            Entries))
      return E;
    for (const Entry &Relocation : Entries) {
      CubinSymbol *From = ownerOf(Section.sh_info, Relocation.r_offset);
      CubinSymbol *To = symbol(Relocation.getSymbol(false));
      // Skip self-references: each call refers to its caller, to return there.
      if (From && To && From != To)
        From->Uses.push_back(Relocation.getSymbol(false));
    }
    return Error::success();
  }

  /// Reads the notes in which each tool left its name, version and options.
  void readToolNotes(StringRef Data) {
    StringRef Version = Data.split("ptxas").second.split(", V").second;
    Version = Version.take_while([](char C) { return isDigit(C) || C == '.'; });
    if (!Version.empty())
      Cubin.Compiler = ("ptxas " + Version).str();
    // Spills are marked from CUDA 13 on. Check every tool's version, because a
    // link may have added older code.
    Cubin.MarksSpills =
        !Version.empty() &&
        all_of(drop_begin(split(Data, ", V")), [](StringRef Rest) {
          return Rest.take_while(isDigit).compare_numeric("13") >= 0;
        });
    IsFamilySpecific =
        Data.split("-arch sm_").second.drop_while(isDigit).starts_with("f");
  }

  Error readSection(const Elf::Shdr &Section, StringRef Name) {
    if (Cubin.IsRelocatable && Section.sh_type == ELF::SHT_REL)
      return readRelocations<Elf::Rel>(Section);
    if (Cubin.IsRelocatable && Section.sh_type == ELF::SHT_RELA)
      return readRelocations<Elf::Rela>(Section);
    CubinSymbol *Function = functionIn(Section.sh_info);
    if (Function && Name.starts_with(".nv.shared.")) {
      Function->SharedSectionBytes =
          std::min<uint64_t>(Section.sh_size, LargestCount);
      Function->SharedSectionAlignment = Section.sh_addralign;
    }
    if (!Name.starts_with(".nv.info") && Name != ".nv.compat" &&
        Name != ".nv.callgraph" && Name != ".note.nv.tkinfo")
      return Error::success();

    ArrayRef<uint8_t> Bytes;
    if (Error E = View.File.getSectionContents(Section).moveInto(Bytes))
      return E;
    StringRef Data = toStringRef(Bytes);
    if (Name == ".nv.callgraph")
      readCallGraph(Data);
    else if (Name == ".note.nv.tkinfo")
      readToolNotes(Data);
    else
      return forEachAttribute(Data, [&](const Attribute &A) {
        if (Name == ".nv.compat")
          IsArchSpecific |= A.Kind == CompatIsArchSpecific && A.Immediate;
        else if (Name == ".nv.info")
          readFileAttribute(A);
        else if (Function && A.Kind == Annotations)
          readSpills(A, Section.sh_info, *Function);
        else if (Function)
          readFunctionAttribute(A, *Function);
      });
    return Error::success();
  }

  /// In a whole-program cubin each kernel has its own copies of its callees,
  /// named $KERNEL$CALLEE.
  void findCopiedCallees() const {
    for (auto [Index, Symbol] : enumerate(Cubin.Symbols)) {
      CubinSymbol *Owner = functionIn(View.Symbols[Index].st_shndx);
      if (!Symbol.IsFunction || !Owner || Owner == &Symbol)
        continue;
      Owner->Uses.push_back(Index);
      const Elf::Sym &Extent = View.Symbols[Index];
      erase_if(
          Owner->Spills, [&, &Own = Symbol.Spills](const CubinSpill &Spill) {
            bool IsInside = Spill.Offset - Extent.st_value < Extent.st_size;
            if (IsInside)
              Own.push_back(Spill);
            return IsInside;
          });
    }
  }

  void readModes() const {
    StringMap<ArrayRef<uint8_t>> Environments;
    for (auto [Symbol, Entry] : zip(Cubin.Symbols, View.Symbols))
      if (StringRef Name = Symbol.Name; Name.consume_back(KernelEnvironment))
        Environments[Name] = View.contentsOf(Entry, TeamsOffset + 8);
    for (CubinSymbol &Symbol : Cubin.Symbols)
      if (ArrayRef<uint8_t> Bytes = Environments.lookup(Symbol.Name);
          Symbol.IsKernel && !Bytes.empty()) {
        Symbol.Mode = modeOf(Bytes[ModeOffset]);
        Symbol.HasTeams = hasTeamsIn(Bytes);
      }
  }

  void readTarget() {
    const Elf::Ehdr &Header = View.header();
    bool IsNew = Header.e_ident[ELF::EI_ABIVERSION] >= 8;
    Cubin.SM = Header.e_flags >> (IsNew ? 8 : 0) & 0xff;
    IsArchSpecific |= (Header.e_flags & (IsNew ? 0x8 : 0x800)) != 0;
    Cubin.Arch = "sm_" + std::to_string(Cubin.SM);
    if (IsArchSpecific || IsFamilySpecific)
      Cubin.Arch += IsFamilySpecific ? 'f' : 'a';
  }

public:
  CubinParser(ElfView &View, CubinFile &Cubin) : View(View), Cubin(Cubin) {}

  Error parse() {
    Cubin.IsRelocatable = View.header().e_type == ELF::ET_REL;
    if (Error E = View.readSections())
      return E;
    if (Error E = View.readSectionNames())
      return E;
    if (Error E = readSymbols())
      return E;
    for (const Elf::Shdr &Section : View.Sections)
      if (Error E = readSection(Section, View.nameOf(Section)))
        return E;
    findCopiedCallees();
    Cubin.MarksSpills &= !HasUnreadSpills;
    if (Cubin.MarksSpills)
      findSavedRegisters();
    readModes();
    readTarget();
    return Error::success();
  }
};
} // namespace

Expected<CubinFile> occ::parseCubin(StringRef Bytes) {
  CubinFile Cubin;
  constexpr StringLiteral Damaged = "the cubin is damaged or cut short";
  Expected<ElfView> View = ElfView::create(Bytes);
  if (!View)
    return failureIn(Damaged, View.takeError());
  const Elf::Ehdr &Header = View->header();
  if (!Header.checkMagic() || Header.e_machine != ELF::EM_CUDA)
    return failure("not a cubin");
  if (Header.getFileClass() != ELF::ELFCLASS64)
    return failure("32-bit cubins cannot be read");
  if (Error E = CubinParser(*View, Cubin).parse())
    return failureIn(Damaged, std::move(E));
  return Cubin;
}
