#include "Explain/Pressure.h"
#include "CodeGen/ModuleFacts.h"
#include "Explain/RegisterSlots.h"

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

namespace {
/// Just before an instruction, or at the end of the block.
struct Point {
  const MachineBasicBlock *Block = nullptr;
  MachineBasicBlock::const_instr_iterator At;
};

class PressureAnalysis {
  const MachineFunction &MF;
  const IRNotes &Notes;
  const TargetInstrInfo &Instructions;
  RegisterSlots Slots;
  BitVector Used, ForSGPRSpills, LiveAtPeak;
  Point Top;

  StringRef opcodeOf(const MachineInstr &MI) const {
    return Instructions.getName(MI.getOpcode());
  }

  void findUsed() {
    for (const MachineBasicBlock &Block : MF)
      for (const MachineInstr &MI : Block.instrs()) {
        if (MI.isDebugInstr())
          continue;
        bool SpillsSGPR = opcodeOf(MI).starts_with("V_WRITELANE");
        for (const MachineOperand &Operand : MI.operands())
          for (unsigned Slot : Slots.slotsOf(Operand)) {
            Used.set(Slot);
            if (SpillsSGPR)
              ForSGPRSpills.set(Slot);
          }
      }
  }

  void findPeak() {
    unsigned Most = 0;
    BitVector Counted;
    for (const MachineBasicBlock &Block : MF) {
      BitVector Live = Slots.liveOut(Block);
      for (const MachineInstr &MI : reverse(Block.instrs())) {
        if (MI.isDebugInstr() || MI.isBundle())
          continue;
        Slots.stepBackward(MI, Live);
        if (Top.Block && Live.count() <= Most)
          continue;
        Counted = Live;
        Counted.reset(ForSGPRSpills);
        if (Top.Block && Counted.count() <= Most)
          continue;
        Most = Counted.count();
        LiveAtPeak = Counted;
        Top = {&Block, MI.getIterator()};
      }
    }
  }

  /// Visits instructions from \p From on, nearest blocks first, until \p Found.
  template <bool Forward>
  static const MachineInstr *
  search(Point From, function_ref<bool(const MachineInstr &)> Found) {
    SmallPtrSet<const MachineBasicBlock *, 16> Seen;
    for (std::deque<Point> Work = {From}; !Work.empty(); Work.pop_front()) {
      auto [Block, At] = Work.front();
      while (At != (Forward ? Block->instr_end() : Block->instr_begin()))
        if (const MachineInstr &MI = Forward ? *At++ : *--At;
            !MI.isBundle() && Found(MI))
          return &MI;
      for (const MachineBasicBlock *Next :
           Forward ? Block->successors() : Block->predecessors())
        if (Seen.insert(Next).second)
          Work.push_back(
              {Next, Forward ? Next->instr_begin() : Next->instr_end()});
    }
    return nullptr;
  }

  bool touches(const MachineOperand &Operand, unsigned Slot) {
    return is_contained(Slots.slotsOf(Operand), Slot);
  }

  /// The slot that \p MI copies into \p Slot, if that is all that it does.
  std::optional<unsigned> copiedFrom(const MachineInstr &MI, unsigned Slot) {
    StringRef Opcode = opcodeOf(MI);
    if (!MI.isCopy() && !Opcode.contains_insensitive("MOV") &&
        !Opcode.starts_with("V_ACCVGPR_"))
      return std::nullopt;
    if (MI.getNumOperands() == 0)
      return std::nullopt;
    ArrayRef<unsigned> To = Slots.slotsOf(MI.getOperand(0));
    const unsigned *Part = find(To, Slot);
    for (const MachineOperand &Operand : MI.explicit_uses())
      if (ArrayRef<unsigned> From = Slots.slotsOf(Operand);
          Part != To.end() && From.size() == To.size())
        return From[Part - To.begin()];
    return std::nullopt;
  }

  void noteVariable(const MachineInstr &MI, unsigned Slot,
                    std::set<std::string> &Names) {
    if (MI.isDebugValue() &&
        any_of(MI.debug_operands(),
               [&](const MachineOperand &O) { return touches(O, Slot); }))
      if (const DILocalVariable *Variable = MI.getDebugVariable();
          !Variable->getName().empty() && !Variable->isArtificial() &&
          !Notes.isLibrary(*Variable->getScope()))
        Names.insert(Variable->getName().str());
  }

  /// The nearest definition with a line that reaches \p Slot at the peak, on
  /// any path and behind any copies.
  UserPlace definitionOf(unsigned Slot, std::set<std::string> &Names) {
    DenseSet<std::pair<const MachineBasicBlock *, unsigned>> Seen;
    for (std::deque<std::pair<Point, unsigned>> Work = {{Top, Slot}};
         !Work.empty(); Work.pop_front()) {
      auto [Block, At] = Work.front().first;
      std::optional<unsigned> Wanted = Work.front().second;
      while (Wanted && At != Block->instr_begin()) {
        const MachineInstr &MI = *--At;
        noteVariable(MI, *Wanted, Names);
        if (!defines(MI, *Wanted))
          continue;
        Wanted = copiedFrom(MI, *Wanted);
        if (!Wanted && hasLine(MI))
          return userPlaceOf(MI.getDebugLoc(), Notes);
      }
      for (const MachineBasicBlock *Before : Block->predecessors())
        if (Wanted && Seen.insert({Before, *Wanted}).second)
          Work.push_back({{Before, Before->instr_end()}, *Wanted});
    }
    return {};
  }

  bool defines(const MachineInstr &MI, unsigned Slot) {
    return !MI.isDebugInstr() && !MI.isKill() && !MI.isBundle() &&
           any_of(MI.all_defs(), [&](const MachineOperand &O) {
             return (!O.isImplicit() || MI.isCall()) && touches(O, Slot);
           });
  }

  /// The next instruction that needs the value in \p Slot.
  UserPlace useOf(unsigned Slot) {
    const MachineInstr *User =
        search</*Forward=*/true>(Top, [&](const MachineInstr &MI) {
          if (MI.isDebugInstr() ||
              none_of(MI.explicit_uses(), [&](const MachineOperand &O) {
                return touches(O, Slot);
              }))
            return false;
          for (unsigned Copy : Slots.slotsOf(MI.getOperand(0)))
            if (copiedFrom(MI, Copy) == Slot && !hasLine(MI)) {
              Slot = Copy;
              return false;
            }
          return true;
        });
    return User ? userPlaceOf(User->getDebugLoc(), Notes) : UserPlace();
  }

  void attribute(FunctionPressure &Result) {
    const MachineInstr *Near = search</*Forward=*/true>(Top, hasLine);
    if (!Near)
      Near = search</*Forward=*/false>(Top, hasLine);
    if (!Near)
      return;
    UserPlace Here = userPlaceOf(Near->getDebugLoc(), Notes);
    Result.Peak.Where = Here.Where;
    Result.Peak.InlinedAt = Here.InlinedAt;

    std::map<std::pair<SourceLine, std::string>, Holder> ByLine;
    for (unsigned Slot : LiveAtPeak.set_bits()) {
      std::set<std::string> Names;
      UserPlace Origin = definitionOf(Slot, Names);
      // A value that was hoisted out of a loop has lost its line.
      bool ByUse = Origin.Where.Line == 0;
      if (ByUse)
        Origin = useOf(Slot);
      if (Origin.Where.Line == 0)
        continue;
      Holder Empty{Origin.Where, 0, {}, Origin.Library, Origin.Library.empty()};
      Holder &H = ByLine.try_emplace({Origin.Where, Origin.Library}, Empty)
                      .first->second;
      ++H.Held;
      --Result.Unattributed;
      H.ByUse &= ByUse;
      Names.insert(H.Variables.begin(), H.Variables.end());
      H.Variables.assign(Names.begin(), Names.end());
    }
    append_range(Result.Lines, make_second_range(ByLine));
    stable_sort(Result.Lines, [](const Holder &A, const Holder &B) {
      return A.Held > B.Held;
    });
  }

public:
  PressureAnalysis(const MachineFunction &MF, const IRNotes &Notes)
      : MF(MF), Notes(Notes), Instructions(*MF.getSubtarget().getInstrInfo()),
        Slots(MF), Used(Slots.size()), ForSGPRSpills(Slots.size()) {}

  FunctionPressure run() {
    FunctionPressure Result;
    if (!Slots.isVirtual()) {
      findUsed();
      Result.Extent = Slots.extentOf(Used);
      Result.ForSGPRSpills = ForSGPRSpills.count();
      Result.Untouched = Result.Extent - Used.count();
    }
    findPeak();
    Result.Peak.BeforePtxas = Slots.isVirtual();
    Result.Peak.Live = Result.Unattributed = LiveAtPeak.count();
    if (Top.Block &&
        MF.getFunction().getParent()->getNamedMetadata("llvm.dbg.cu"))
      attribute(Result);
    return Result;
  }
};
} // namespace

FunctionPressure occ::measurePressure(const MachineFunction &MF,
                                      const IRNotes &Notes) {
  return PressureAnalysis(MF, Notes).run();
}
