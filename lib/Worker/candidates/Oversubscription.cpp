// Changes IR as flang's two flags for oversubscription would have. From LLVM 22
// on, they let each thread of a combined loop run one iteration and no loop.

#include "CodeGen/Directives.h"
#include "Worker/candidates/Candidates.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace occ;

/// NoLoopMode is the OpenMP runtime's number for that mode. OnceArgument is the
/// index of the loop call's argument that says "one iteration per thread".
static constexpr unsigned NoLoopMode = 6, OnceArgument = 7;

/// Returns the runtime call for the kernel's loop. Returns null unless the
/// kernel is one combined loop without num_teams or a reduction.
static const CallBase *combinedLoopOf(const Function &Kernel) {
  const Constant *Settings = settingsOf(Kernel);
  const auto *Given = Settings ? dyn_cast_or_null<ConstantInt>(
                                     Settings->getAggregateElement(ModeOffset))
                               : nullptr;
  if (!Given || modeOf(Given->getZExtValue()) != Mode::SPMD ||
      teamsOf(Kernel) != std::pair(0, 0))
    return nullptr;
  const CallBase *Loop = nullptr;
  for (const GlobalValue *Value : ReferenceGraph().reachedFrom(Kernel)) {
    const auto *F = dyn_cast<Function>(Value);
    if (!F)
      continue;
    if (F->getName().starts_with("_omp_reduction_"))
      return nullptr;
    for (const Instruction &I : instructions(*F))
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->arg_size() == OnceArgument + 1 &&
          Call->getCalledOperand()->getName().starts_with(
              "__kmpc_distribute_for_static_loop_"))
        Loop = Call;
  }
  return Loop;
}

bool occ::canOversubscribe(const Function &Kernel) {
  return combinedLoopOf(Kernel);
}

static Constant *withField(const Constant &Whole, unsigned Index,
                           Constant *Value) {
  auto *Type = cast<StructType>(Whole.getType());
  SmallVector<Constant *> Fields;
  for (unsigned I = 0; I < Type->getNumElements(); ++I)
    Fields.push_back(I == Index ? Value : Whole.getAggregateElement(I));
  return ConstantStruct::get(Type, Fields);
}

void occ::oversubscribe(Module &M) {
  Type *Byte = Type::getInt8Ty(M.getContext());
  Constant *NewMode = ConstantInt::get(Byte, NoLoopMode);
  for (const Function *Kernel : kernelsIn(M)) {
    const CallBase *Loop = combinedLoopOf(*Kernel);
    if (!Loop)
      continue;
    const_cast<CallBase *>(Loop)->setArgOperand(OnceArgument,
                                                ConstantInt::get(Byte, 1));
    GlobalVariable *Environment =
        M.getNamedGlobal((symbolOf(*Kernel) + KernelEnvironment).str());
    Environment->setInitializer(
        withField(*Environment->getInitializer(), 0,
                  withField(*settingsOf(*Kernel), ModeOffset, NewMode)));
  }
}
