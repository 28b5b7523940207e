// What one cubin says about its own symbols. Cubin.h has the totals.

#ifndef OCC_OBJECT_CUBINFILE_H
#define OCC_OBJECT_CUBINFILE_H

#include "Hardware/Resources.h"
#include "Kernel/Origin.h"
#include "Object/CubinSpills.h"
#include "llvm/Support/Error.h"

namespace occ {

struct CubinSymbol {
  llvm::StringRef Name;
  bool IsDefined = false, IsLocal = false, IsWeak = false;
  bool IsFunction = false, IsKernel = false, IsShared = false;

  /// Of a variable in a relocatable cubin.
  uint64_t Size = 0, Alignment = 1;

  /// Of a function. Once linked, a kernel's include those of its callees.
  Count Registers;
  /// Where the file holds that count, if in an attribute.
  const char *RegistersAt = nullptr;
  uint64_t Barriers = 0;
  /// The function's own frame.
  uint64_t FrameBytes = 0;
  /// Of a linked kernel: the stack of its deepest chain of calls, and the size
  /// of its shared memory section.
  Count StackBytes, SharedSectionBytes;
  uint64_t SharedSectionAlignment = 0;
  bool DynamicStack = false;
  Count MaxBlockSize, RequiredBlockSize;
  std::vector<CubinSpill> Spills;
  /// Of a kernel from LLVM's OpenMP.
  occ::Mode Mode = Mode::Unknown;
  std::optional<bool> HasTeams;

  /// Indices of the symbols that it calls or refers to.
  std::vector<uint32_t> Uses;
  /// The prototypes of the calls that it makes through pointers, and its own
  /// prototype if its address is taken.
  std::vector<llvm::StringRef> IndirectCalls, AddressTakenAs;
};

struct CubinFile {
  unsigned SM = 0;
  std::string Arch;
  std::string Compiler;
  bool IsRelocatable = false;
  /// Whether a function without Spills is known to have none.
  bool MarksSpills = false;
  /// In the order of the symbol table.
  std::vector<CubinSymbol> Symbols;
};

/// The result points into \p Bytes.
llvm::Expected<CubinFile> parseCubin(llvm::StringRef Bytes);

} // namespace occ

#endif
