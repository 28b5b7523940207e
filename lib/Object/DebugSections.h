// The debug info of a code object or a cubin. This class loads the sections,
// and LLVM only parses them. LLVM's own loader ends the program on a bad
// relocation, and does not know a cubin's relocations.

#ifndef OCC_OBJECT_DEBUGSECTIONS_H
#define OCC_OBJECT_DEBUGSECTIONS_H

#include "Object/ElfView.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"

namespace occ {

inline constexpr auto FullPath =
    llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

class DebugSections {
  ElfView &View;
  bool IsRelocated;
  /// The loaded sections: Debug by name without the dot, and Contents by index.
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Debug;
  llvm::DenseMap<uint64_t, llvm::MutableArrayRef<char>> Contents;
  std::unique_ptr<llvm::DWARFContext> Context;
  bool IsSound = false;

  std::unique_ptr<llvm::WritableMemoryBuffer>
  copyOf(const Elf::Shdr &Section) const;
  template <typename Entry> void relocate(const Elf::Shdr &Section) const;
  /// Loads the debug sections. Returns whether there is a usable line table.
  bool load();

public:
  const bool IsCubin;

  /// \p View must have read its sections. Its symbols are read here if needed.
  explicit DebugSections(ElfView &View);
  ~DebugSections();
  DebugSections(const DebugSections &) = delete;
  DebugSections &operator=(const DebugSections &) = delete;

  bool hasLines() const { return IsSound; }

  /// The address that \p Symbol has in the debug info.
  uint64_t addressOf(const Elf::Sym &Symbol) const;

  /// Calls \p Read, unless the debug info is absent or has proved damaged.
  /// LLVM's parser crashes on some damage, so this function turns on LLVM's
  /// crash recovery for the whole process. The plugin must not call it.
  void parse(llvm::function_ref<void(llvm::DWARFContext &)> Read);

  /// Calls \p Visit with each line table and the folder of its compile.
  void
  forEachTable(llvm::function_ref<void(const llvm::DWARFDebugLine::LineTable &,
                                       llvm::StringRef)>
                   Visit);
};

} // namespace occ

#endif
