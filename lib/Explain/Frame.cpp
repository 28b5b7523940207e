#include "Explain/Frame.h"
#include "CodeGen/ModuleFacts.h"
#include "CodeGen/Spills.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

/// The earliest line that uses \p Object or an address within it.
static SourceLine firstUseOf(const AllocaInst &Object, const IRNotes &Notes) {
  SourceLine First;
  SmallSetVector<const Value *, 16> Addresses;
  Addresses.insert(&Object);
  for (size_t I = 0; I < Addresses.size(); ++I)
    for (const User *U : Addresses[I]->users()) {
      const auto &Using = *cast<Instruction>(U);
      if (isa<GetElementPtrInst, CastInst, PHINode, BinaryOperator>(Using))
        Addresses.insert(&Using);
      else if (SourceLine Line = userPlaceOf(Using.getDebugLoc(), Notes).Where;
               Line.Line && !Using.isLifetimeStartOrEnd() &&
               (First.Line == 0 || Line < First))
        First = Line;
    }
  return First;
}

static const DILocalVariable *variableIn(const MachineFunction &MF, int Slot,
                                         const AllocaInst &Object) {
  for (const auto &Entry : MF.getInStackSlotVariableDbgInfo())
    if (Entry.getStackSlot() == Slot)
      return Entry.Var;
  for (const DbgVariableRecord *Marker : at::getDVRAssignmentMarkers(&Object))
    return Marker->getVariable();
  // flang describes the variable through a cast of its address.
  SmallVector<const Value *> Addresses = {&Object};
  for (const User *U : Object.users())
    if (isa<CastInst>(U))
      Addresses.push_back(U);
  for (const Value *Address : Addresses)
    for (const DbgVariableRecord *Record :
         findDVRDeclares(const_cast<Value *>(Address)))
      return Record->getVariable();
  return nullptr;
}

/// 0 unless \p Type is an array with constant bounds.
static uint64_t arrayBytes(const DIType *Type) {
  const auto *Array = dyn_cast_or_null<DICompositeType>(Type);
  if (!Array || Array->getTag() != dwarf::DW_TAG_array_type ||
      !Array->getBaseType())
    return 0;
  uint64_t Bytes = Array->getBaseType()->getSizeInBits() / 8;
  for (const DINode *Dimension : Array->getElements()) {
    const auto *Range = dyn_cast<DISubrange>(Dimension);
    const auto *Length =
        Range ? dyn_cast_if_present<ConstantInt *>(Range->getCount()) : nullptr;
    Bytes *= Length ? Length->getZExtValue() : 0;
  }
  return Bytes;
}

/// flang's debug info describes an array, but not its private copy. So the copy
/// is named after the function's arrays of the same size.
static MemoryPart byArraySize(const Function &F, uint64_t Bytes) {
  MemoryPart Part{"variable", "", {}, Bytes};
  std::set<StringRef> Names;
  for (const Instruction &I : instructions(F))
    for (const DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (const DILocalVariable *Variable = Record.getVariable();
          arrayBytes(Variable->getType()) == Bytes) {
        Names.insert(Variable->getName());
        Part.Where = {fileOf(*Variable->getScope()), Variable->getLine()};
      }
  Part.Name = join(Names, " or ");
  return Part;
}

static std::vector<MemoryPart> partsOf(const MachineFunction &MF,
                                       const IRNotes &Notes) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  std::vector<MemoryPart> Parts;
  for (int Slot = 0; Slot < Frame.getObjectIndexEnd(); ++Slot) {
    if (Frame.isDeadObjectIndex(Slot) || Frame.getStackID(Slot) != 0)
      continue;
    uint64_t Bytes = Frame.getObjectSize(Slot);
    if (Frame.isSpillSlotObjectIndex(Slot))
      Parts.push_back({"spills", "", {}, Bytes});
    else if (const AllocaInst *Object = Frame.getObjectAllocation(Slot)) {
      if (const DILocalVariable *Variable = variableIn(MF, Slot, *Object))
        Parts.push_back({"variable",
                         Variable->getName().str(),
                         {fileOf(*Variable->getScope()), Variable->getLine()},
                         Bytes});
      else if (MemoryPart Named = byArraySize(MF.getFunction(), Bytes);
               !Named.Name.empty())
        Parts.push_back(Named);
      else
        Parts.push_back({"variable", "", firstUseOf(*Object, Notes), Bytes});
    }
  }
  return Parts;
}

static std::vector<SpillSite> spillsOf(const MachineFunction &MF,
                                       const IRNotes &Notes) {
  MachineDominatorTree Dominators(const_cast<MachineFunction &>(MF));
  MachineLoopInfo Loops(Dominators);
  std::map<std::pair<SourceLine, unsigned>, SpillSite> Sites;
  // Spill code has no line of its own: a store belongs to the instruction that
  // made the value, a load to the one that needs it.
  auto Collect = [&](const MachineBasicBlock &Block, auto InOrder,
                     SpillAccess Wanted, unsigned SpillSite::*Counter) {
    auto First = find_if(InOrder, hasLine);
    const DILocation *Near =
        First == InOrder.end() ? nullptr : First->getDebugLoc().get();
    for (const MachineInstr &MI : InOrder) {
      if (spillAccessOf(MI) == SpillAccess::None && hasLine(MI))
        Near = MI.getDebugLoc();
      if (spillAccessOf(MI) != Wanted)
        continue;
      SpillSite Site{userPlaceOf(Near, Notes).Where, "",
                     Loops.getLoopDepth(&Block)};
      ++(Sites.try_emplace({Site.Where, Site.LoopDepth}, Site).first->second.*
         Counter);
    }
  };
  for (const MachineBasicBlock &Block : MF) {
    Collect(Block, Block.instrs(), SpillAccess::Store, &SpillSite::Stores);
    Collect(Block, reverse(Block.instrs()), SpillAccess::Load,
            &SpillSite::Loads);
  }
  std::vector<SpillSite> Result;
  append_range(Result, make_second_range(Sites));
  return Result;
}

FunctionFrame occ::describeFrame(const MachineFunction &MF,
                                 const IRNotes &Notes) {
  FunctionFrame Frame;
  Frame.Bytes = MF.getFrameInfo().getStackSize();
  Frame.Parts = partsOf(MF, Notes);
  if (countSpillStores(MF))
    Frame.Spills = spillsOf(MF, Notes);
  return Frame;
}
