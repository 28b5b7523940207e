#include "Object/DebugSections.h"
#include "Object/Compression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace llvm;
using namespace occ;

static void ignore(Error E) { consumeError(std::move(E)); }

static int64_t addendOf(const Elf::Rel &) { return 0; }
static int64_t addendOf(const Elf::Rela &Entry) { return Entry.r_addend; }

// In a cubin or an unlinked file, every section starts at address 0. Adding the
// section's index keeps their functions apart.
uint64_t DebugSections::addressOf(const Elf::Sym &Symbol) const {
  return Symbol.st_value + (IsRelocated ? uint64_t(Symbol.st_shndx) << 32 : 0);
}

std::unique_ptr<WritableMemoryBuffer>
DebugSections::copyOf(const Elf::Shdr &Section) const {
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

template <typename Entry>
void DebugSections::relocate(const Elf::Shdr &Section) const {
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

bool DebugSections::load() {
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
    std::unique_ptr<WritableMemoryBuffer> Buffer = copyOf(Section);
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

DebugSections::DebugSections(ElfView &View)
    : View(View), IsCubin(View.header().e_machine == ELF::EM_CUDA) {
  IsRelocated = IsCubin || View.header().e_type == ELF::ET_REL;
  IsSound = load();
}

DebugSections::~DebugSections() {
  // Damage can crash LLVM's destructor too. After a crash, leak the context.
  if (Context)
    parse([](DWARFContext &Parsed) { delete &Parsed; });
  std::ignore = Context.release();
}

void DebugSections::parse(function_ref<void(DWARFContext &)> Read) {
  if (!IsSound)
    return;
  CrashRecoveryContext::Enable();
  IsSound = CrashRecoveryContext().RunSafely([&] {
    if (!Context)
      Context = DWARFContext::create(Debug, /*AddrSize=*/8,
                                     /*isLittleEndian=*/true, ignore, ignore);
    Read(*Context);
  });
}

void DebugSections::forEachTable(
    function_ref<void(const DWARFDebugLine::LineTable &, StringRef)> Visit) {
  parse([&](DWARFContext &Parsed) {
    for (const std::unique_ptr<DWARFUnit> &Unit : Parsed.compile_units())
      if (const auto *Table = Parsed.getLineTableForUnit(Unit.get()))
        Visit(*Table, Unit->getCompilationDir());
    if (!IsCubin)
      return;
    // With -lineinfo, a cubin has line tables and no unit.
    DWARFDataExtractor Data(Debug["debug_line"]->getBuffer(),
                            /*IsLittleEndian=*/true, /*AddressSize=*/8);
    DWARFDebugLine::SectionParser Parser(Data, Parsed, Parsed.normal_units());
    while (!Parser.done())
      Visit(Parser.parseNext(ignore, ignore), "");
  });
}
