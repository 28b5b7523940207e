// The sections and symbols of a 64-bit little-endian ELF file: a code object, a
// cubin or a host's file. Every offset in the file is checked before it is
// used.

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

  // A reader decides for itself whether it can do without one of these tables.
  llvm::Error readSections() { return File.sections().moveInto(Sections); }
  llvm::Error readSectionNames();
  /// Takes the dynamic symbols if the file has been stripped of the others.
  llvm::Error readSymbols();

  const Elf::Ehdr &header() const { return File.getHeader(); }
  llvm::StringRef nameOf(const Elf::Shdr &Section) const;
  llvm::StringRef nameOf(const Elf::Sym &Symbol) const {
    return stringAt(Symbol.st_name);
  }
  /// From the string table of the symbols.
  llvm::StringRef stringAt(uint32_t Offset) const {
    return SymbolNames.substr(Offset).split('\0').first;
  }

  /// The first \p Size bytes of a variable; empty if it does not have that
  /// many.
  llvm::ArrayRef<uint8_t> contentsOf(const Elf::Sym &Symbol, size_t Size) const;
};

} // namespace occ

#endif
