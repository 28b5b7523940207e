#include "Object/ElfView.h"

using namespace llvm;
using namespace occ;

Expected<ElfView> ElfView::create(StringRef Bytes) {
  Expected<object::ELF64LEFile> File = object::ELF64LEFile::create(Bytes);
  if (!File)
    return File.takeError();
  return ElfView(*File);
}

Error ElfView::readSectionNames() {
  return File.getSectionStringTable(Sections).moveInto(SectionNames);
}

Error ElfView::readSymbols() {
  const Elf::Shdr *Table = nullptr;
  for (const Elf::Shdr &Section : Sections)
    if (Section.sh_type == ELF::SHT_SYMTAB ||
        (Section.sh_type == ELF::SHT_DYNSYM && !Table))
      Table = &Section;
  if (!Table)
    return Error::success();
  if (Error E = File.getStringTableForSymtab(*Table).moveInto(SymbolNames))
    return E;
  return File.symbols(Table).moveInto(Symbols);
}

StringRef ElfView::nameOf(const Elf::Shdr &Section) const {
  // No caller needs a longer name, and a damaged table may have no terminator.
  constexpr size_t LongestName = 256;
  return SectionNames.substr(Section.sh_name, LongestName).split('\0').first;
}

ArrayRef<uint8_t> ElfView::contentsOf(const Elf::Sym &Symbol,
                                      size_t Size) const {
  if (Symbol.isUndefined() || Symbol.st_shndx >= Sections.size())
    return {};
  const Elf::Shdr &Section = Sections[Symbol.st_shndx];
  auto Bytes = expectedToOptional(File.getSectionContents(Section));
  uint64_t Offset = Symbol.st_value - Section.sh_addr;
  if (!Bytes || Section.sh_type == ELF::SHT_NOBITS || Offset > Bytes->size() ||
      Size > Bytes->size() - Offset)
    return {};
  return Bytes->slice(Offset, Size);
}
