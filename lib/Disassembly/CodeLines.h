// The source line of each instruction in a binary.

#ifndef OCC_DISASSEMBLY_CODELINES_H
#define OCC_DISASSEMBLY_CODELINES_H

#include "Explain/Routine.h"
#include "Kernel/Kernel.h"
#include "Object/DebugSections.h"
#include <map>

namespace occ {

class CodeLines {
  DebugSections Debug;
  llvm::StringSet<> UserFolders;
  /// By the path in the debug info. Each has no line and no function.
  llvm::StringMap<InlineFrame> Files;
  /// A cubin's places, each from its address on.
  std::map<uint64_t, UserPlace> Rows;

  InlineFrame frame(llvm::StringRef File, unsigned Line,
                    llvm::StringRef Function);
  void readRows();
  /// Equal for the instructions of one row of the line table.
  const void *rowAt(uint64_t Address);
  UserPlace placeAt(uint64_t Address);

public:
  /// \p View has its sections. The files of \p Kernels count as the user's.
  CodeLines(ElfView &View, llvm::ArrayRef<Kernel> Kernels);

  /// Gives the steps their places, or else lets their addresses stand in.
  void place(Routine &R, const Elf::Sym &Function);
};

} // namespace occ

#endif
