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
  /// For each path in the debug info, a frame with only the file and IsLibrary.
  llvm::StringMap<InlineFrame> Files;
  /// A cubin's line table. Each place holds from its address up to the next.
  std::map<uint64_t, UserPlace> Rows;

  InlineFrame frame(llvm::StringRef File, unsigned Line,
                    llvm::StringRef Function);
  void readRows();
  /// An opaque key for the row of the line table that covers \p Address.
  const void *rowAt(uint64_t Address);
  UserPlace placeAt(uint64_t Address);

public:
  /// \p View must have read its sections. Files in the source folders of
  /// \p Kernels count as the user's, not as a library's.
  CodeLines(ElfView &View, llvm::ArrayRef<Kernel> Kernels);

  /// Gives each step its source line. Without lines, sets R.UsesAddresses.
  void place(Routine &R, const Elf::Sym &Function);
};

} // namespace occ

#endif
