// What AMD's instructions do. The back end's headers are private, so registers
// and instructions go by their names.

#ifndef OCC_EXPLAIN_AMDSTEPS_H
#define OCC_EXPLAIN_AMDSTEPS_H

#include "Explain/Routine.h"
#include <unordered_map>

namespace llvm {
class MCRegisterInfo;
} // namespace llvm

namespace occ {

class AmdRegisters {
  const llvm::MCRegisterInfo &Info;
  llvm::DenseMap<unsigned, unsigned> OfWord;
  std::unordered_map<unsigned, Slots> Cache;
  unsigned FirstAGPR, FirstScalar, FirstOther;

public:
  AmdRegisters(const llvm::MCRegisterInfo &Info, llvm::StringRef Arch);

  /// A routine that has these slots, and no steps yet.
  Routine startRoutine() const;
  /// None for a special register other than VCC.
  llvm::ArrayRef<unsigned> slotsOf(unsigned Register);
  /// It carries the result of a comparison, and often is no explicit operand.
  bool isVCC(unsigned Register);
  bool isExec(unsigned Register) const;
};

/// An operand that the instruction spells out.
struct AmdOperand {
  llvm::ArrayRef<unsigned> Slots = {};
  bool IsRegister = false, IsWritten = false, IsExec = false;
  /// Whether it is the old value of an operand that is written.
  bool IsTied = false;
  std::optional<int64_t> Immediate = {};
};

Step amdStep(llvm::StringRef Opcode, llvm::ArrayRef<AmdOperand> Operands,
             Routine &R);

} // namespace occ

#endif
