// The sections and symbols of a 64-bit little-endian ELF file, whether of the
// device or of the host. Every offset in the file is checked before it is used.

#ifndef OCC_OBJECT_ELFVIEW_H
#define OCC_OBJECT_ELFVIEW_H

#include "llvm/Object/ELF.h"

namespace occ {

using Elf = llvm::object::ELF64LE;

class ElfView {
  llvm::StringRef SectionNames, SymbolNames;

  explicit ElfView(const llvm::object::ELF64LEFile &File) : File(File) {}

public:
  llvm::object::ELF64LEFile File;
  llvm::ArrayRef<Elf::Shdr> Sections;
  /// Empty until readSymbols has run, and in a file without a symbol table.
  llvm::ArrayRef<Elf::Sym> Symbols;

  /// Reads the header. The view points into \p Bytes.
  static llvm::Expected<ElfView> create(llvm::StringRef Bytes);

  // Each table is read separately, so a caller can ignore a damaged one.
  llvm::Error readSections() { return File.sections().moveInto(Sections); }
  llvm::Error readSectionNames();
  /// Reads the symbol table, or the dynamic symbols of a stripped file.
  llvm::Error readSymbols();

  /// Empty unless \p Section is a readable table of relocations with addends.
  Elf::RelaRange relocationsIn(const Elf::Shdr &Section) const {
    return Section.sh_type == llvm::ELF::SHT_RELA
               ? llvm::expectedToOptional(File.relas(Section))
                     .value_or(Elf::RelaRange())
               : Elf::RelaRange();
  }

  const Elf::Ehdr &header() const { return File.getHeader(); }
  llvm::StringRef nameOf(const Elf::Shdr &Section) const;
  llvm::StringRef nameOf(const Elf::Sym &Symbol) const {
    return stringAt(Symbol.st_name);
  }
  /// The string at \p Offset in the symbols' string table.
  llvm::StringRef stringAt(uint32_t Offset) const {
    return SymbolNames.substr(Offset).split('\0').first;
  }

  /// The first \p Size bytes at \p Symbol; empty unless the file has them all.
  llvm::ArrayRef<uint8_t> contentsOf(const Elf::Sym &Symbol, size_t Size) const;
};

} // namespace occ

#endif
