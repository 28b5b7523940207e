// LLVM's loader of debug sections ends the program on a bad relocation, and
// knows none of a cubin's. So they are loaded here, and only parsed by LLVM.

#include "Object/DebugLines.h"
#include "Object/Compression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <map>

using namespace llvm;
using namespace occ;
using Elf = object::ELF64LE;

static constexpr auto FullPath =
    DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

static void ignore(Error E) { consumeError(std::move(E)); }

static int64_t addendOf(const Elf::Rel &) { return 0; }
static int64_t addendOf(const Elf::Rela &Entry) { return Entry.r_addend; }

namespace {
class Locator {
  const object::ELF64LEFile &File;
  ArrayRef<Elf::Shdr> Sections;
  ArrayRef<Elf::Sym> Symbols;
  StringRef SymbolNames;
  bool IsCubin, IsRelocated;
  /// By their names without the dot, and by their indices.
  StringMap<std::unique_ptr<MemoryBuffer>> Debug;
  DenseMap<uint64_t, MutableArrayRef<char>> Contents;

  /// Where every section starts at 0, each gets an address of its own.
  uint64_t addressOf(const Elf::Sym &Symbol) const {
    return Symbol.st_value +
           (IsRelocated ? uint64_t(Symbol.st_shndx) << 32 : 0);
  }

  std::unique_ptr<WritableMemoryBuffer> load(const Elf::Shdr &Section) const {
    StringRef Bytes =
        toStringRef(expectedToOptional(File.getSectionContents(Section))
                        .value_or(ArrayRef<uint8_t>()));
    std::unique_ptr<MemoryBuffer> Unpacked;
    if (Section.sh_flags & ELF::SHF_COMPRESSED) {
      const auto *Header = reinterpret_cast<const Elf::Chdr *>(Bytes.data());
      if (Bytes.size() < sizeof(*Header) ||
          Header->ch_size > mostUnpacked(Bytes.size()) ||
          errorToBool(
              decompress(Header->ch_type == ELF::ELFCOMPRESS_ZSTD ? Codec::Zstd
                                                                  : Codec::Zlib,
                         Bytes.drop_front(sizeof(*Header)), Header->ch_size)
                  .moveInto(Unpacked)))
        return nullptr;
      Bytes = Unpacked->getBuffer();
    }
    auto Copy = WritableMemoryBuffer::getNewUninitMemBuffer(Bytes.size());
    if (Copy)
      copy(Bytes, Copy->getBufferStart());
    return Copy;
  }

  template <typename Entry> void relocate(const Elf::Shdr &Section) const {
    MutableArrayRef<char> Target = Contents.lookup(Section.sh_info);
    if (Target.empty())
      return;
    for (const Entry &Relocation :
         expectedToOptional(File.getSectionContentsAsArray<Entry>(Section))
             .value_or(ArrayRef<Entry>())) {
      size_t Size =
          IsCubin || Relocation.getType(false) == ELF::R_AMDGPU_ABS64 ? 8 : 4;
      if (Relocation.getSymbol(false) >= Symbols.size() ||
          Target.size() < Size || Relocation.r_offset > Target.size() - Size)
        continue;
      char Value[8];
      support::endian::write64le(
          Value, addressOf(Symbols[Relocation.getSymbol(false)]) +
                     addendOf(Relocation));
      std::copy_n(Value, Size, &Target[Relocation.r_offset]);
    }
  }

  /// Whether there is a line table.
  bool loadSections() {
    static constexpr StringLiteral Wanted[] = {
        "debug_line",     "debug_abbrev",   "debug_addr",
        "debug_info",     "debug_line_str", "debug_ranges",
        "debug_rnglists", "debug_str",      "debug_str_offsets"};
    StringRef Names =
        expectedToOptional(File.getSectionStringTable(Sections)).value_or("");
    for (auto [Index, Section] : enumerate(Sections)) {
      StringRef Name = Names.substr(Section.sh_name, 32).split('\0').first;
      if (!Name.consume_front(".") || Debug.contains(Name) ||
          !is_contained(ArrayRef(Wanted).take_front(IsCubin ? 1 : -1), Name))
        continue;
      std::unique_ptr<WritableMemoryBuffer> Buffer = load(Section);
      if (!Buffer)
        return false;
      Contents[Index] = Buffer->getBuffer();
      Debug[Name] = std::move(Buffer);
    }
    if (!Debug.contains("debug_line"))
      return false;
    for (const Elf::Shdr &Section : Sections)
      if (Section.sh_type == ELF::SHT_SYMTAB) {
        Symbols = expectedToOptional(File.symbols(&Section)).value_or(Symbols);
        SymbolNames = expectedToOptional(File.getStringTableForSymtab(Section))
                          .value_or("");
      }
    for (const Elf::Shdr &Section : Sections)
      if (IsRelocated && Section.sh_type == ELF::SHT_REL)
        relocate<Elf::Rel>(Section);
      else if (IsRelocated && Section.sh_type == ELF::SHT_RELA)
        relocate<Elf::Rela>(Section);
    return true;
  }

  using KernelsAt = std::map<uint64_t, Kernel *>;

  /// A kernel's first instruction has the line of its opening brace.
  static void readRows(const DWARFDebugLine::LineTable &Table,
                       StringRef Directory, const KernelsAt &Kernels) {
    for (const DWARFDebugLine::Row &Row : Table.Rows) {
      auto Found = Kernels.find(Row.Address.Address);
      if (Found == Kernels.end() || Row.EndSequence || !Row.Line)
        continue;
      SourceLine &Where = Found->second->Where;
      if (Where.File.empty() &&
          Table.getFileNameByIndex(Row.File, Directory, FullPath, Where.File))
        Where.Line = Row.Line;
    }
  }

  /// The line of the call, if the function starts with inlined code.
  static SourceLine firstCall(DWARFDie Function, uint64_t Start) {
    for (DWARFDie Child : Function.children())
      if (Child.getTag() == dwarf::DW_TAG_inlined_subroutine &&
          Child.addressRangeContainsAddress(Start))
        if (auto File = Child.find(dwarf::DW_AT_call_file))
          return {File->getAsFile(FullPath).value_or(""),
                  unsigned(dwarf::toUnsigned(Child.find(dwarf::DW_AT_call_line),
                                             0))};
    return {};
  }

  /// Full debug info has the line of its name, which the plugin reports too.
  static void readDeclarations(DWARFUnit &Unit, const KernelsAt &Kernels) {
    for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
      DWARFDie Die(&Unit, &Entry);
      if (Die.getTag() != dwarf::DW_TAG_subprogram)
        continue;
      auto Start = dwarf::toAddress(Die.find(dwarf::DW_AT_low_pc));
      auto Found = Start ? Kernels.find(*Start) : Kernels.end();
      if (Found == Kernels.end())
        continue;
      SourceLine Declared{Die.getDeclFile(FullPath),
                          unsigned(Die.getDeclLine())};
      if (!Declared.Line)
        Declared = firstCall(Die, *Start);
      if (Declared.Line && !Declared.File.empty())
        Found->second->Where = Declared;
    }
  }

  void parse(const KernelsAt &ByAddress) {
    std::unique_ptr<DWARFContext> Context = DWARFContext::create(
        Debug, /*AddrSize=*/8, /*isLittleEndian=*/true, ignore, ignore);
    for (const std::unique_ptr<DWARFUnit> &Unit : Context->compile_units()) {
      if (const auto *Table = Context->getLineTableForUnit(Unit.get()))
        readRows(*Table, Unit->getCompilationDir(), ByAddress);
      readDeclarations(*Unit, ByAddress);
    }
    if (!IsCubin)
      return;
    // With -lineinfo, a cubin has line tables and no unit.
    DWARFDataExtractor Data(Debug["debug_line"]->getBuffer(),
                            /*IsLittleEndian=*/true, /*AddressSize=*/8);
    DWARFDebugLine::SectionParser Parser(Data, *Context,
                                         Context->normal_units());
    while (!Parser.done())
      readRows(Parser.parseNext(ignore, ignore), "", ByAddress);
  }

public:
  Locator(const object::ELF64LEFile &File, ArrayRef<Elf::Shdr> Sections)
      : File(File), Sections(Sections),
        IsCubin(File.getHeader().e_machine == ELF::EM_CUDA),
        IsRelocated(IsCubin || File.getHeader().e_type == ELF::ET_REL) {}

  void locate(MutableArrayRef<Kernel> Kernels) {
    if (!loadSections())
      return;
    StringMap<Kernel *> BySymbol;
    for (Kernel &K : Kernels)
      BySymbol[K.Symbol] = &K;
    KernelsAt ByAddress;
    for (const Elf::Sym &Symbol : Symbols)
      if (Kernel *K = BySymbol.lookup(
              SymbolNames.substr(Symbol.st_name).split('\0').first);
          K && Symbol.getType() == ELF::STT_FUNC)
        ByAddress[addressOf(Symbol)] = K;
    // LLVM's parser traps on some damage, such as an address of three bytes.
    CrashRecoveryContext::Enable();
    CrashRecoveryContext().RunSafely([&] { parse(ByAddress); });
  }
};
} // namespace

/// An entry is at its first .loc, whose file can be declared before or after.
static void locateInPtx(MutableArrayRef<Kernel> Kernels, StringRef Text) {
  std::map<unsigned, StringRef> Files;
  StringMap<std::pair<unsigned, unsigned>> Places;
  StringRef Entry;
  for (StringRef Line : split(Text, '\n')) {
    unsigned File = 0, Number = 0;
    auto Read = [&](unsigned &Value) {
      Line = Line.ltrim();
      return !Line.consumeInteger(10, Value);
    };
    Line = Line.ltrim();
    if (Line.consume_front(".file")) {
      if (Read(File))
        Files[File] = Line.split('"').second.split('"').first;
    } else if (Line.consume_front(".loc")) {
      if (Read(File) && Read(Number) && Number)
        Places.try_emplace(Entry, File, Number);
    } else if (Line.contains(".entry") || Line.contains(".func")) {
      Entry = Line.split(".entry").second.split('(').first.trim();
    }
  }
  for (Kernel &K : Kernels)
    if (auto [File, Number] = Places.lookup(K.Symbol);
        Number && !Files[File].empty())
      K.Where = {Files[File].str(), Number};
}

void occ::locateInDebugInfo(MutableArrayRef<Kernel> Kernels, StringRef Image) {
  if (!Image.starts_with(ELF::ElfMagic))
    return locateInPtx(Kernels, Image);
  auto File = expectedToOptional(object::ELF64LEFile::create(Image));
  auto Sections = File ? expectedToOptional(File->sections()) : std::nullopt;
  if (Sections && !Kernels.empty())
    Locator(*File, *Sections).locate(Kernels);
}
