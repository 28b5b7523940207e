// The constants that are known at one instruction of the host's machine code.

#ifndef OCC_DISASSEMBLY_HOSTSTATE_H
#define OCC_DISASSEMBLY_HOSTSTATE_H

#include "Hardware/Resources.h"
#include "llvm/ADT/APInt.h"
#include <map>

namespace occ {

struct HostState {
  /// By the widest register. A vector register may be known only in its low
  /// bits.
  std::map<unsigned, llvm::APInt> Registers;
  /// The bytes on the stack, which has made-up addresses.
  std::map<uint64_t, uint8_t> Stack;
  /// For the caller's own use. A mark lasts as long as all paths agree on it.
  std::map<unsigned, uint64_t> Marks;

  /// Of up to 8 bytes.
  Count read(Count Address, unsigned Size) const;
  void write(uint64_t Address, unsigned Size, const llvm::APInt *Value);
  /// Keeps what \p Other has too. Returns whether anything was lost.
  bool meet(const HostState &Other);
};

} // namespace occ

#endif
