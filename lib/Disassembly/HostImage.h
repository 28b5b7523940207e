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
    bool IsCode = false, IsConstant = false;
    /// What Bytes points to, once a relocation has changed them.
    std::vector<uint8_t> Changed = {};
  };

  struct Symbol {
    llvm::StringRef Name;
    uint64_t Size = 0;
    bool IsFunction = false, IsDefined = false;
  };

  /// By address. A symbol that the file does not define has a made-up one.
  std::map<uint64_t, Section> Sections;
  std::multimap<uint64_t, Symbol> Symbols;
  /// Places through which code reaches a symbol: the entries of the procedure
  /// linkage table and of the global offset table. Each has the symbol's
  /// address.
  std::map<uint64_t, uint64_t> Detours;

  /// Absent if the file is damaged. The image points into \p Bytes.
  static std::optional<HostImage> create(llvm::StringRef Bytes);

  /// From \p Address to the end of its section; empty outside the sections.
  /// With
  /// \p OnlyConstant, also where the program can write.
  llvm::ArrayRef<uint8_t> bytesAt(uint64_t Address, bool OnlyConstant) const;

  /// Null if no symbol starts there.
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
