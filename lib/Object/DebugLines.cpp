// LLVM's loader of debug sections ends the program on a bad relocation, and
// knows none of a cubin's. So they are loaded here, and only parsed by LLVM.

#include "Object/DebugLines.h"
#include "Object/Compression.h"
#include "Object/ElfView.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <map>

using namespace llvm;
using namespace occ;

static constexpr auto FullPath =
    DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

static void ignore(Error E) { consumeError(std::move(E)); }

static int64_t addendOf(const Elf::Rel &) { return 0; }
static int64_t addendOf(const Elf::Rela &Entry) { return Entry.r_addend; }

namespace {
class Locator {
  ElfView &View;
  bool IsCubin, IsRelocated;
  /// By their names without the dot, and by their indices.
  StringMap<std::unique_ptr<MemoryBuffer>> Debug;
  DenseMap<uint64_t, MutableArrayRef<char>> Contents;

  /// In an unlinked file every section starts at address 0. Adding the
  /// section's index keeps their functions apart.
  uint64_t addressOf(const Elf::Sym &Symbol) const {
    return Symbol.st_value +
           (IsRelocated ? uint64_t(Symbol.st_shndx) << 32 : 0);
  }

  std::unique_ptr<WritableMemoryBuffer> load(const Elf::Shdr &Section) const {
    StringRef Bytes =
        toStringRef(expectedToOptional(View.File.getSectionContents(Section))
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
         expectedToOptional(View.File.getSectionContentsAsArray<Entry>(Section))
             .value_or(ArrayRef<Entry>())) {
      size_t Size =
          IsCubin || Relocation.getType(false) == ELF::R_AMDGPU_ABS64 ? 8 : 4;
      if (Relocation.getSymbol(false) >= View.Symbols.size() ||
          Target.size() < Size || Relocation.r_offset > Target.size() - Size)
        continue;
      char Value[8];
      support::endian::write64le(
          Value, addressOf(View.Symbols[Relocation.getSymbol(false)]) +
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
    consumeError(View.readSectionNames());
    for (auto [Index, Section] : enumerate(View.Sections)) {
      StringRef Name = View.nameOf(Section);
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
    consumeError(View.readSymbols());
    for (const Elf::Shdr &Section : View.Sections)
      if (IsRelocated && Section.sh_type == ELF::SHT_REL)
        relocate<Elf::Rel>(Section);
      else if (IsRelocated && Section.sh_type == ELF::SHT_RELA)
        relocate<Elf::Rela>(Section);
    return true;
  }

  using KernelsAt = std::map<uint64_t, SourceLine *>;

  /// A kernel's first instruction has the line of its opening brace.
  static void readRows(const DWARFDebugLine::LineTable &Table,
                       StringRef Directory, const KernelsAt &Kernels) {
    for (const DWARFDebugLine::Row &Row : Table.Rows) {
      auto Found = Kernels.find(Row.Address.Address);
      if (Found == Kernels.end() || Row.EndSequence || !Row.Line)
        continue;
      SourceLine &Where = *Found->second;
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
        *Found->second = Declared;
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
  explicit Locator(ElfView &View)
      : View(View), IsCubin(View.header().e_machine == ELF::EM_CUDA),
        IsRelocated(IsCubin || View.header().e_type == ELF::ET_REL) {}

  FactList locate(ArrayRef<KernelFacts> Kernels) {
    if (!loadSections())
      return {};
    StringSet<> IsKernel;
    for (const KernelFacts &K : Kernels)
      IsKernel.insert(K.Symbol);
    FactList Places;
    std::vector<uint64_t> Addresses;
    for (const Elf::Sym &Symbol : View.Symbols)
      if (Symbol.getType() == ELF::STT_FUNC &&
          IsKernel.contains(View.nameOf(Symbol))) {
        Places.push_back({Evidence::DebugInfo, View.nameOf(Symbol).str()});
        Addresses.push_back(addressOf(Symbol));
      }
    KernelsAt ByAddress;
    for (auto [Address, Place] : zip(Addresses, Places))
      ByAddress[Address] = &Place.Where;
    // LLVM's parser traps on some damage, such as an address of three bytes.
    CrashRecoveryContext::Enable();
    CrashRecoveryContext().RunSafely([&] { parse(ByAddress); });
    return Places;
  }
};
} // namespace

FactList occ::readDebugLines(StringRef Image, ArrayRef<KernelFacts> Kernels) {
  std::optional<ElfView> View = expectedToOptional(ElfView::create(Image));
  if (Kernels.empty() || !View || errorToBool(View->readSections()))
    return {};
  return Locator(*View).locate(Kernels);
}
