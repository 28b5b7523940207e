// The debug info of a code object or a cubin. LLVM's loader of debug sections
// ends the program on a bad relocation, and knows none of a cubin's. So they
// are loaded here, and only parsed by LLVM.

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
  /// By their names without the dot, and by their indices.
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Debug;
  llvm::DenseMap<uint64_t, llvm::MutableArrayRef<char>> Contents;
  std::unique_ptr<llvm::DWARFContext> Context;
  bool IsSound = false;

  std::unique_ptr<llvm::WritableMemoryBuffer>
  copyOf(const Elf::Shdr &Section) const;
  template <typename Entry> void relocate(const Elf::Shdr &Section) const;
  /// Whether there is a line table.
  bool load();

public:
  const bool IsCubin;

  /// \p View has its sections. It gets its symbols, if there is a line table.
  explicit DebugSections(ElfView &View);
  ~DebugSections();
  DebugSections(const DebugSections &) = delete;
  DebugSections &operator=(const DebugSections &) = delete;

  bool hasLines() const { return IsSound; }

  /// As the debug info counts it.
  uint64_t addressOf(const Elf::Sym &Symbol) const;

  /// Calls \p Read, unless the debug info is absent or has proved damaged.
  /// LLVM's parser traps on some damage, so this turns on LLVM's crash recovery
  /// for the process. It is not for the plugin.
  void parse(llvm::function_ref<void(llvm::DWARFContext &)> Read);

  /// Calls \p Visit with each line table and the folder of its compile.
  void
  forEachTable(llvm::function_ref<void(const llvm::DWARFDebugLine::LineTable &,
                                       llvm::StringRef)>
                   Visit);
};

} // namespace occ

#endif
