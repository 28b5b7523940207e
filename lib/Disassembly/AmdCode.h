// The instructions of a function in an AMD code object.

#ifndef OCC_DISASSEMBLY_AMDCODE_H
#define OCC_DISASSEMBLY_AMDCODE_H

#include "Explain/AmdSteps.h"
#include "Hardware/Gpu.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace occ {

/// What a Step leaves out.
struct AmdInstruction {
  llvm::StringRef Opcode;
  llvm::SmallVector<AmdOperand, 4> Operands;
  unsigned Bytes = 0;
  /// Set if it adds a constant to the program counter, as a call or a far jump
  /// does first.
  std::optional<uint64_t> Target;

  std::optional<int64_t> immediate() const {
    for (const AmdOperand &Operand : Operands)
      if (Operand.Immediate)
        return Operand.Immediate;
    return std::nullopt;
  }
};

struct AmdCode {
  Routine R;
  /// One for each step.
  std::vector<AmdInstruction> Instructions;
};

/// LLVM's disassembler for one chip.
class AmdDecoder {
  struct Parts;
  std::unique_ptr<Parts> Own;

  AmdDecoder();

public:
  /// The limit keeps the analysis of a function within about a gigabyte.
  static constexpr size_t MostBytes = 8 << 20;

  static llvm::Expected<std::unique_ptr<AmdDecoder>> create(const Gpu &Target);
  ~AmdDecoder();

  /// The routine has steps, but no blocks yet. It is valid as long as this is.
  llvm::Expected<AmdCode> decode(llvm::ArrayRef<uint8_t> Bytes,
                                 uint64_t Address);
};

/// Makes the routine's blocks and edges.
void findBlocks(AmdCode &Code);

/// Marks the spills among the accesses to the stack, and returns their slots'
/// size in bytes. \p Words is how many registers the metadata says were
/// spilled; only a kernel has that.
uint64_t findSpills(AmdCode &Code, unsigned WaveSize, Count Words);

/// Whether the function computes addresses on its stack. Some of its spills may
/// then be elements of an array.
bool indexesStack(const AmdCode &Code);

} // namespace occ

#endif
