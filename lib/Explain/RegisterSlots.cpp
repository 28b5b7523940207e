#include "Explain/RegisterSlots.h"
#include "CodeGen/ModuleFacts.h"
#include "Hardware/Chips.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace occ;

RegisterSlots::RegisterSlots(const MachineFunction &MF)
    : MF(MF), Info(*MF.getSubtarget().getRegisterInfo()),
      IsVirtual(isNvidia(*MF.getFunction().getParent())) {
  IsVirtual ? numberVirtual() : numberPhysical();
  LiveIn.assign(MF.getNumBlockIDs(), BitVector(Size));
  IsVirtual ? solveLiveIns() : readLiveIns();
}

// The back end's headers are private, so its register classes go by name.
void RegisterSlots::numberPhysical() {
  auto Add = [&](StringRef Name) {
    for (const TargetRegisterClass *Class : Info.regclasses())
      if (Info.getRegClassName(Class) == Name)
        for (MCPhysReg Reg : *Class)
          OfPhysical[Reg] = Size++;
  };
  Add("VGPR_32");
  FirstAGPR = Size;
  const AmdChip *Chip = findAmdChip({MF.getSubtarget().getCPU().str()});
  if (Chip && Chip->AGPRs == AGPRFile::Unified)
    Add("AGPR_32");
}

void RegisterSlots::numberVirtual() {
  const MachineRegisterInfo &Registers = MF.getRegInfo();
  for (unsigned I = 0; I < Registers.getNumVirtRegs(); ++I) {
    Register Reg = Register::index2VirtReg(I);
    SmallVector<unsigned, 2> &Slots = Cache[Reg.id()];
    if (Registers.reg_nodbg_empty(Reg))
      continue;
    uint64_t Bits = Info.getRegSizeInBits(*Registers.getRegClass(Reg));
    // Predicates have registers of their own.
    for (unsigned Words = Bits < 16 ? 0 : divideCeil(Bits, 32); Words; --Words)
      Slots.push_back(Size++);
  }
}

ArrayRef<unsigned> RegisterSlots::slotsOf(Register Reg) {
  auto [Entry, IsNew] = Cache.try_emplace(Reg.id());
  if (!IsNew || IsVirtual || !Reg.isPhysical())
    return Entry->second;
  auto Add = [&, &Slots = Entry->second](MCPhysReg Part) {
    if (auto Found = OfPhysical.find(Part); Found != OfPhysical.end())
      Slots.push_back(Found->second);
  };
  for (MCPhysReg Part : Info.subregs_inclusive(Reg))
    Add(Part);
  // A 16-bit value occupies its whole 32-bit register.
  if (Entry->second.empty() && Info.subregs(Reg).empty())
    for (MCPhysReg Whole : Info.superregs(Reg))
      Add(Whole);
  sort(Entry->second);
  return Entry->second;
}

ArrayRef<unsigned> RegisterSlots::slotsOf(const MachineOperand &Operand) {
  return Operand.isReg() ? slotsOf(Operand.getReg()) : ArrayRef<unsigned>();
}

void RegisterSlots::readLiveIns() {
  for (const MachineBasicBlock &Block : MF)
    for (const auto &[Reg, Lanes] : Block.liveins_dbg()) {
      BitVector &Live = LiveIn[Block.getNumber()];
      if (ArrayRef<unsigned> Slots = slotsOf(Register(Reg)); Slots.size() == 1)
        Live.set(Slots.front());
      else if (!Slots.empty())
        for (MCSubRegIndexIterator Part(Reg, &Info); Part.isValid(); ++Part)
          if (auto Found = OfPhysical.find(Register(Part.getSubReg()).id());
              Found != OfPhysical.end() &&
              (Info.getSubRegIndexLaneMask(Part.getSubRegIndex()) & Lanes)
                  .any())
            Live.set(Found->second);
    }
}

void RegisterSlots::solveLiveIns() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MachineBasicBlock &Block : reverse(MF)) {
      BitVector Live = liveOut(Block);
      for (const MachineInstr &MI : reverse(Block.instrs()))
        stepBackward(MI, Live);
      Changed |= Live != LiveIn[Block.getNumber()];
      LiveIn[Block.getNumber()] = std::move(Live);
    }
}

BitVector RegisterSlots::liveOut(const MachineBasicBlock &Block) const {
  BitVector Live(Size);
  for (const MachineBasicBlock *Next : Block.successors())
    Live |= LiveIn[Next->getNumber()];
  return Live;
}

void RegisterSlots::stepBackward(const MachineInstr &MI, BitVector &Live) {
  if (MI.isDebugInstr() || MI.isBundle())
    return;
  for (const MachineOperand &Operand : MI.all_defs())
    for (unsigned Slot : slotsOf(Operand))
      Live.reset(Slot);
  for (const MachineOperand &Operand : MI.all_uses())
    if (!Operand.isUndef())
      for (unsigned Slot : slotsOf(Operand))
        Live.set(Slot);
}

unsigned RegisterSlots::extentOf(const BitVector &Used) const {
  unsigned VGPRs = Used.find_last_in(0, FirstAGPR) + 1;
  int LastAGPR = Used.find_last_in(FirstAGPR, Size);
  return LastAGPR < 0 ? VGPRs : alignTo(VGPRs, 4) + LastAGPR + 1 - FirstAGPR;
}
