// An x86-64 object or program as it would lie in memory. An object's sections
// get addresses here, and its relocations are applied, so that the code of both
// kinds of file is read in the same way.

#ifndef OCC_DISASSEMBLY_HOSTIMAGE_H
#define OCC_DISASSEMBLY_HOSTIMAGE_H

#include "Object/ElfView.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace occ {

class HostImage {
public:
  struct Section {
    llvm::StringRef Name;
    llvm::ArrayRef<uint8_t> Bytes;
    bool IsConstant = false;
    /// The copy that Bytes points to, once a relocation has been applied.
    std::vector<uint8_t> Changed = {};
  };

  struct Symbol {
    llvm::StringRef Name;
    uint64_t Size = 0;
    bool IsFunction = false, IsDefined = false;
  };

  /// Sections and Symbols are keyed by address, made up for undefined symbols.
  std::map<uint64_t, Section> Sections;
  std::multimap<uint64_t, Symbol> Symbols;
  /// Maps each entry of the procedure linkage table and of the global offset
  /// table to the address of the symbol that the entry leads to.
  std::map<uint64_t, uint64_t> Detours;

  /// Absent if the file is damaged or is not for x86-64. The image points into
  /// \p Bytes, which must outlive it.
  static std::optional<HostImage> create(llvm::StringRef Bytes);

  /// The bytes from \p Address to the end of its section. Empty outside the
  /// sections, and with \p OnlyConstant also in a writable section.
  llvm::ArrayRef<uint8_t> bytesAt(uint64_t Address, bool OnlyConstant) const;

  /// The symbol that starts at \p Address; null if there is none.
  const Symbol *symbolAt(uint64_t Address) const;

private:
  llvm::StringMap<uint64_t> Undefined;

  uint64_t placeUndefined(llvm::StringRef Name);
  void write(uint64_t Address, uint64_t Value, unsigned Size);
  void loadObject(const ElfView &View, llvm::ArrayRef<uint64_t> Addresses);
  void loadProgram(const ElfView &View);
};

} // namespace occ

#endif
