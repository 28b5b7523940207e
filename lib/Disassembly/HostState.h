// The constants that are known at one instruction of the host's machine code.

#ifndef OCC_DISASSEMBLY_HOSTSTATE_H
#define OCC_DISASSEMBLY_HOSTSTATE_H

#include "Hardware/Resources.h"
#include "llvm/ADT/APInt.h"
#include <map>

namespace occ {

struct HostState {
  /// The registers' values, keyed by LLVM's number for the widest alias, such
  /// as RAX for EAX. Of a vector register, only the low bits may be known.
  std::map<unsigned, llvm::APInt> Registers;
  /// The bytes on the stack, which has made-up addresses.
  std::map<uint64_t, uint8_t> Stack;
  /// Values that the HostListener sets. A mark lasts while all paths agree.
  std::map<unsigned, uint64_t> Marks;

  /// Reads \p Size bytes, at most 8, from the stack; absent if any is unknown.
  Count read(Count Address, unsigned Size) const;
  void write(uint64_t Address, unsigned Size, const llvm::APInt *Value);
  /// Keeps only what \p Other agrees with. Returns whether anything was lost.
  bool meet(const HostState &Other);
};

} // namespace occ

#endif
