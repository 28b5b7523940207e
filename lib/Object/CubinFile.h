// What one cubin says about each symbol. Cubin.h adds up a kernel's callees.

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

  /// In bytes. Both are set only for a shared variable in a relocatable cubin.
  uint64_t Size = 0, Alignment = 1;

  /// A function's register count. A linked kernel's count covers its callees.
  Count Registers;
  /// Points to the register count in the file, if an attribute holds the count.
  const char *RegistersAt = nullptr;
  uint64_t Barriers = 0;
  /// The size of the function's own stack frame, without its callees.
  uint64_t FrameBytes = 0;
  /// For a linked kernel: the stack size of its deepest chain of calls, and the
  /// size of its shared memory section.
  Count StackBytes, SharedSectionBytes;
  uint64_t SharedSectionAlignment = 0;
  bool DynamicStack = false;
  Count MaxBlockSize, RequiredBlockSize;
  std::vector<CubinSpill> Spills;
  /// Mode and HasTeams are set only for a kernel from LLVM's OpenMP.
  occ::Mode Mode = Mode::Unknown;
  std::optional<bool> HasTeams;

  /// Indices of the symbols that this symbol calls or refers to.
  std::vector<uint32_t> Uses;
  /// IndirectCalls has the prototypes that the function calls through pointers.
  /// AddressTakenAs has the function's own prototype, if its address is taken.
  std::vector<llvm::StringRef> IndirectCalls, AddressTakenAs;
};

struct CubinFile {
  unsigned SM = 0;
  std::string Arch;
  std::string Compiler;
  bool IsRelocatable = false;
  /// Whether the cubin marks every spill, so that empty Spills mean no spills.
  bool MarksSpills = false;
  /// In the order of the symbol table.
  std::vector<CubinSymbol> Symbols;
};

/// The result points into \p Bytes.
llvm::Expected<CubinFile> parseCubin(llvm::StringRef Bytes);

} // namespace occ

#endif
