// Numbers the 32-bit vector registers of a function, so that pressure can be
// counted alike on AMD's allocated registers and on NVPTX's virtual ones.

#ifndef OCC_EXPLAIN_REGISTERSLOTS_H
#define OCC_EXPLAIN_REGISTERSLOTS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include <unordered_map>

namespace occ {

class RegisterSlots {
  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &Info;
  bool IsVirtual;
  unsigned Size = 0, FirstAGPR = 0;
  llvm::DenseMap<unsigned, unsigned> OfPhysical;
  std::unordered_map<unsigned, llvm::SmallVector<unsigned, 2>> Cache;
  /// By block number.
  std::vector<llvm::BitVector> LiveIn;

  void numberPhysical();
  void numberVirtual();
  void readLiveIns();
  void solveLiveIns();

public:
  explicit RegisterSlots(const llvm::MachineFunction &MF);

  unsigned size() const { return Size; }
  bool isVirtual() const { return IsVirtual; }

  /// None for a scalar register, a predicate or an operand that is no register.
  llvm::ArrayRef<unsigned> slotsOf(const llvm::MachineOperand &Operand);
  llvm::ArrayRef<unsigned> slotsOf(llvm::Register Reg);

  llvm::BitVector liveOut(const llvm::MachineBasicBlock &Block) const;
  /// Turns the set that is live after \p MI into the one before it.
  void stepBackward(const llvm::MachineInstr &MI, llvm::BitVector &Live);

  /// How many registers a function must be given if it touches \p Used.
  unsigned extentOf(const llvm::BitVector &Used) const;
};

} // namespace occ

#endif
