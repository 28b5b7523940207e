// What one x86-64 instruction does to the constants in registers and on the
// stack. Only moves and simple arithmetic are understood. Any other instruction
// makes what it writes unknown.

#ifndef OCC_DISASSEMBLY_HOSTSTEPS_H
#define OCC_DISASSEMBLY_HOSTSTEPS_H

#include "Disassembly/HostImage.h"
#include "Disassembly/HostState.h"
#include "llvm/MC/MCInst.h"

namespace occ {

struct HostCall {
  /// The callee's address, past any linkage table; absent if it is not known.
  Count Target;
  /// The six integer arguments that are passed in registers.
  std::array<Count, 6> Arguments;
};

struct HostStep {
  llvm::MCInst Instruction;
  /// The address of the next instruction.
  uint64_t End = 0;
  bool Calls = false, Jumps = false, FallsThrough = true, DoesNothing = false;
  /// The target of a direct call or jump.
  Count Target;
  /// The index of the first of the five operands that make up an address.
  std::optional<unsigned> Memory;
  /// The memory operand's address, less any index, if its base is RIP or none.
  Count FixedAddress;
};

class HostDecoder {
  struct Parts;
  std::unique_ptr<Parts> MC;
  friend class HostEffect;

  HostDecoder();

public:
  /// Null if this LLVM has no disassembler for x86-64.
  static std::unique_ptr<HostDecoder> create();
  ~HostDecoder();

  bool decode(llvm::ArrayRef<uint8_t> Bytes, uint64_t Address,
              HostStep &Into) const;
  HostState atEntry() const;

  /// Applies a step that is not a call. If the step produced a known value,
  /// returns that value and whether it went to memory rather than a register.
  std::optional<std::pair<uint64_t, bool>>
  apply(const HostStep &S, HostState &State, const HostImage &Image) const;

  HostCall callAt(const HostStep &S, HostState &State,
                  const HostImage &Image) const;
  void afterCall(HostState &State, bool KeepsStack) const;
};

} // namespace occ

#endif
