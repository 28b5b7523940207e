#include "Explain/Frame.h"
#include "CodeGen/ModuleFacts.h"
#include "Explain/Variables.h"
#include "Source/CompilerCode.h"
#include "Source/SourceLines.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

/// The lowest source line that uses \p Object or an address within it.
static SourceLine firstUseOf(const AllocaInst &Object, const IRNotes &Notes) {
  SourceLine First;
  SmallSetVector<const Value *, 16> Addresses;
  Addresses.insert(&Object);
  for (size_t I = 0; I < Addresses.size(); ++I)
    for (const User *U : Addresses[I]->users()) {
      const auto &Using = *cast<Instruction>(U);
      if (isAddressCast(Using) ||
          isa<GetElementPtrInst, PHINode, BinaryOperator>(Using))
        Addresses.insert(&Using);
      else if (SourceLine Line = userPlaceOf(Using.getDebugLoc(), Notes).Where;
               Line.Line && !Using.isLifetimeStartOrEnd() &&
               (First.Line == 0 || Line < First))
        First = Line;
    }
  return First;
}

/// Whether the compiler made \p Object to hand values to an outlined body.
static bool holdsArguments(const Value &Object) {
  return any_of(Object.users(), [](const User *U) {
    if (isAddressCast(*U))
      return holdsArguments(*U);
    const auto *Call = dyn_cast<CallBase>(U);
    StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
    return isOutlinedBody(Callee) || Callee.starts_with("__kmpc_parallel") ||
           Callee.contains("_static_loop_");
  });
}

static MemoryPart describeObject(const AllocaInst &Object,
                                 const DILocalVariable *Variable,
                                 const IRNotes &Notes) {
  CallSite Declared;
  if (Variable)
    Declared = declarationOf(*Variable);
  else if (Object.getDebugLoc())
    Declared = Notes.Declarations.lookup(keyOf(*Object.getDebugLoc()));
  if (Declared.Name.empty() && holdsArguments(Object) &&
      (Object.getAllocatedType()->isStructTy() ||
       (Object.getAllocatedType()->isArrayTy() &&
        Object.getAllocatedType()->getArrayElementType()->isPointerTy())))
    return {"arguments", "", {}};
  if (Declared.Name.empty())
    return {"variable", "", firstUseOf(Object, Notes)};
  bool IsDescriptor = Variable ? hasDescriptor(*Variable)
                               : Object.getAllocatedType()->isStructTy() &&
                                     Object.isStaticAlloca();
  return {IsDescriptor ? "descriptor" : "variable", Declared.Name,
          Declared.Where};
}

static std::vector<MemoryPart> partsOf(const MachineFunction &MF,
                                       const VariableNames &Variables,
                                       const IRNotes &Notes) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  std::vector<MemoryPart> Parts;
  for (int Slot = 0; Slot < Frame.getObjectIndexEnd(); ++Slot) {
    if (Frame.isDeadObjectIndex(Slot) || Frame.getStackID(Slot) != 0)
      continue;
    if (Frame.isSpillSlotObjectIndex(Slot))
      Parts.push_back({"spills", "", {}});
    else if (const AllocaInst *Object = Frame.getObjectAllocation(Slot))
      Parts.push_back(describeObject(*Object, Variables.keptIn(Object), Notes));
    else
      continue;
    Parts.back().Bytes = Frame.getObjectSize(Slot);
  }
  SmallVector<MemoryPart *> Arrays;
  for (MemoryPart &Part : Parts)
    if (Part.Kind == "variable")
      Arrays.push_back(&Part);
  nameBySize(Arrays, &MF.getFunction());
  return Parts;
}

/// The array's name and declared shape. Debug info does not say what the size
/// is computed from, so read the shape from the source.
static std::string withShape(const MemoryPart &Array) {
  return Array.Name.empty()
             ? ""
             : Array.Name + declaredShape(linesOfFile(Array.Where.File),
                                          Array.Where.Line, Array.Name);
}

FunctionFrame occ::describeFrame(const MachineFunction &MF,
                                 const IRNotes &Notes) {
  VariableNames Variables(MF.getFunction());
  FunctionFrame Frame;
  Frame.Bytes = MF.getFrameInfo().getStackSize();
  Frame.Parts = partsOf(MF, Variables, Notes);
  for (const Instruction &I : instructions(MF.getFunction()))
    if (const auto *Object = dyn_cast<AllocaInst>(&I);
        Object && !isa<Constant>(Object->getArraySize())) {
      MemoryPart Array =
          describeObject(*Object, Variables.keptIn(Object), Notes);
      Frame.Dynamic.push_back({withShape(Array), Array.Where});
    }
  return Frame;
}

std::vector<MemoryPart>
occ::describePromoted(const Function &Kernel,
                      ArrayRef<const GlobalValue *> Reached) {
  VariableNames Variables(Kernel);
  std::vector<MemoryPart> Parts;
  SmallVector<size_t> Arrays;
  uint64_t Threads = 1;
  for (const GlobalValue *Value : Reached) {
    const auto *Copies = dyn_cast<ArrayType>(Value->getValueType());
    if (!Copies || !isPromotedToLDS(*Value, Kernel))
      continue;
    // The promoted variable is an array with one copy for each thread.
    Threads = Copies->getNumElements();
    const Type *Own = Copies->getElementType();
    while (Own->isArrayTy() && Own->getArrayNumElements() == 1)
      Own = Own->getArrayElementType();
    CallSite Declared;
    if (const DILocalVariable *Variable = Variables.keptIn(Value))
      Declared = declarationOf(*Variable);
    if (Own->isArrayTy())
      Arrays.push_back(Parts.size());
    Parts.push_back({Own->isPointerTy() ? "promoted-pointer" : "promoted",
                     Declared.Name, Declared.Where,
                     Kernel.getParent()->getDataLayout().getTypeAllocSize(
                         Value->getValueType())});
  }
  nameBySize(to_vector(map_range(Arrays, [&](size_t I) { return &Parts[I]; })),
             &Kernel, Threads);
  return Parts;
}
