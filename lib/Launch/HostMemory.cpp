// The part of HostValues that finds what a variable holds.

#include "Launch/HostValues.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace occ;

static constexpr uint64_t WordBytes = 4;

/// Whether the call neither writes through this pointer argument nor keeps it.
static bool onlyReads(const CallBase &Call, unsigned Argument) {
  const Function *Callee = Call.getCalledFunction();
  return Call.isLifetimeStartOrEnd() || Call.isByValArgument(Argument) ||
         (Call.onlyReadsMemory(Argument) && Call.doesNotCapture(Argument)) ||
         (Callee && Callee->getName() == "__tgt_target_kernel");
}

/// Whether \p Store is the only write to a local variable that is otherwise
/// only loaded. Unoptimized code keeps every parameter in such a variable.
static bool isOnlyWriter(const StoreInst &Store) {
  return isa<AllocaInst>(Store.getPointerOperand()) &&
         all_of(Store.getPointerOperand()->users(), [&](const User *U) {
           return U == &Store || isa<LoadInst>(U) ||
                  (isa<Instruction>(U) &&
                   cast<Instruction>(U)->isLifetimeStartOrEnd());
         });
}

/// Adds the writes through \p Address to \p Found, or returns false if some may
/// be unseen. \p So has the offset in the variable, and the calls entered.
bool HostValues::findWrites(const Value &Address, Write So,
                            std::vector<Write> &Found) {
  Step Level(*this);
  auto Follow = [&](const Value &Next, int64_t Further,
                    const CallBase *Call = nullptr) {
    Write Deeper = So;
    Deeper.Offset += Further;
    if (Call)
      Deeper.Calls.push_back(Call);
    return findWrites(Next, Deeper, Found);
  };
  return all_of(Address.uses(), [&](const Use &U) {
    const auto *I = cast<Instruction>(U.getUser());
    auto Add = [&](uint64_t Size) {
      Found.push_back({I, So.Calls, So.Offset, Size});
      return Size <= LargestCount;
    };
    if (!Level.isAllowed())
      return false;
    if (isa<LoadInst, ICmpInst>(I))
      return true;
    if (const auto *Element = dyn_cast<GetElementPtrInst>(I)) {
      APInt Offset(Layout.getIndexTypeSizeInBits(I->getType()), 0);
      return Element->accumulateConstantOffset(Layout, Offset) &&
             Offset.isSignedIntN(32) && Follow(*I, Offset.getSExtValue());
    }
    if (const auto *Store = dyn_cast<StoreInst>(I)) {
      if (U.getOperandNo() == StoreInst::getPointerOperandIndex())
        return Add(Layout.getTypeStoreSize(Store->getValueOperand()->getType())
                       .getKnownMinValue());
      return isOnlyWriter(*Store) &&
             all_of(Store->getPointerOperand()->users(), [&](const User *Use) {
               return !isa<LoadInst>(Use) || Follow(*Use, 0);
             });
    }
    if (const auto *Block = dyn_cast<MemIntrinsic>(I))
      return U.getOperandNo() != 0 ||
             Add(asCount(dyn_cast<Constant>(Block->getLength()))
                     .value_or(UINT64_MAX));
    const auto *Call = dyn_cast<CallBase>(I);
    if (!Call || !Call->isArgOperand(&U))
      return false;
    unsigned Index = Call->getArgOperandNo(&U);
    const Function *Callee = Call->getCalledFunction();
    // Follow the pointer into the callee. A byval copy counts as the variable.
    if (Callee && !Callee->isDeclaration() && !Callee->isInterposable() &&
        Index < Callee->arg_size())
      return !is_contained(So.Calls, Call) &&
             Follow(*Callee->getArg(Index), 0, Call);
    return onlyReads(*Call, Index);
  });
}

/// The write that supplies all the bytes read at \p At; null unless one does.
const HostValues::Write *HostValues::lastWrite(Known Address, uint64_t Size,
                                               const Instruction &At) {
  const auto *Variable = dyn_cast_or_null<AllocaInst>(Address.Object);
  if (!Variable)
    return nullptr;
  auto [Entry, IsNew] = Writes.try_emplace(Variable, std::vector<Write>());
  if (IsNew && !findWrites(*Variable, {nullptr, {}, 0, 0}, *Entry->second))
    Entry->second.reset();
  if (!Entry->second)
    return nullptr;
  int64_t End = Address.Offset + int64_t(Size);
  SmallVector<const Write *, 4> Touching;
  for (const Write &W : *Entry->second)
    if (spend() && W.Offset < End &&
        Address.Offset < W.Offset + int64_t(W.Size))
      Touching.push_back(&W);
  auto IfWhole = [&](const Write *W) {
    bool ChangesCopy = any_of(W->Calls, [](const CallBase *Call) {
      return Call->hasByValArgument();
    });
    return W->Offset <= Address.Offset && End <= W->Offset + int64_t(W->Size) &&
                   !ChangesCopy && spend()
               ? W
               : nullptr;
  };
  if (Touching.size() < 2)
    return Touching.empty() ? nullptr : IfWhole(Touching.front());

  // If the read is in a callee, go up to the call in the variable's function.
  const Instruction *From = &At;
  for (; From && From->getFunction() != Variable->getFunction() && spend();)
    if (const CallBase *Call = Entered.lookup(From->getFunction()))
      From = Call;
    else
      From = chosenCaller(*From->getFunction());
  if (!From || !spend() ||
      (From != &At &&
       any_of(Touching, [&](const Write *W) { return W->outer() == From; })))
    return nullptr;
  const Write *Last = nullptr;
  SmallPtrSet<const BasicBlock *, 16> Seen;
  for (SmallVector<const Instruction *> Work = {From}; !Work.empty();) {
    const Instruction *Before = Work.pop_back_val();
    // In the first block, only earlier writes count. In a predecessor, all do.
    bool IsStart = Before == From && Seen.empty();
    const Write *Latest = nullptr;
    for (const Write *W : Touching)
      if (const Instruction *I = W->outer();
          I->getParent() == Before->getParent() &&
          (!IsStart || I->comesBefore(Before)) &&
          (!Latest || Latest->outer()->comesBefore(I)))
        Latest = W;
    if (!spend() || (Latest && Last && Latest != Last))
      return nullptr;
    if (Latest)
      Last = Latest;
    else
      for (const BasicBlock *Block : predecessors(Before->getParent()))
        if (Seen.insert(Block).second)
          Work.push_back(Block->getTerminator());
  }
  // A callee's write counts only if it always runs, and the call has no other.
  auto IsFirstInCallee = [](const Instruction *I) {
    return I->getParent()->isEntryBlock();
  };
  if (!Last || count_if(Touching, [&](const Write *W) {
                 return W->outer() == Last->outer();
               }) > 1)
    return nullptr;
  return Last->Calls.empty() ||
                 (IsFirstInCallee(Last->Inner) &&
                  all_of(drop_begin(Last->Calls), IsFirstInCallee))
             ? IfWhole(Last)
             : nullptr;
}

/// Runs \p Ask with parameters bound to the calls that lead to \p W.
template <typename T>
T HostValues::inside(const Write &W, function_ref<T()> Ask) {
  auto Before = Entered;
  for (const CallBase *Call : W.Calls)
    Entered[Call->getCalledFunction()] = Call;
  T Answer = Ask();
  Entered = std::move(Before);
  return Answer;
}

static const Constant *contentsOf(const Value *Object) {
  const auto *Global = dyn_cast_or_null<GlobalVariable>(Object);
  return Global && Global->isConstant() && Global->hasDefinitiveInitializer()
             ? Global->getInitializer()
             : nullptr;
}

Count HostValues::wordAt(Known Address, int64_t Offset, const Instruction &At) {
  Step Level(*this);
  if (!Level.isAllowed())
    return std::nullopt;
  Address.Offset += Offset;
  if (const Constant *Contents = contentsOf(Address.Object))
    return asCount(
        partOf(*Contents, Type::getInt32Ty(At.getContext()), Address.Offset));
  const Write *W = lastWrite(Address, WordBytes, At);
  if (!W)
    return std::nullopt;
  return inside<Count>(*W, [&]() -> Count {
    int64_t Into = Address.Offset - W->Offset;
    if (const auto *Store = dyn_cast<StoreInst>(W->Inner))
      return wordOf(Store->getValueOperand(), Into);
    if (const auto *Copy = dyn_cast<MemTransferInst>(W->Inner))
      return wordAt(valueOf(Copy->getRawSource()), Into, *Copy);
    const auto *Fill = dyn_cast<MemSetInst>(W->Inner);
    return Fill && numberOf(Fill->getValue()) == 0U ? Count(0) : std::nullopt;
  });
}

HostValues::Known HostValues::load(const LoadInst &Load) {
  Type *T = Load.getType();
  if (!Load.isSimple() || !(T->isIntOrPtrTy() || T->isFloatingPointTy()))
    return {};
  Known Address = valueOf(Load.getPointerOperand());
  if (const Constant *Contents = contentsOf(Address.Object)) {
    if (!T->isPointerTy())
      return {partOf(*Contents, T, Address.Offset)};
    return Contents->getType() == T && !Address.Offset ? valueOf(Contents)
                                                       : Known();
  }
  if (const Write *W = lastWrite(Address, Layout.getTypeStoreSize(T), Load))
    if (const auto *Store = dyn_cast<StoreInst>(W->Inner);
        Store && Store->getValueOperand()->getType() == T)
      return inside<Known>(*W,
                           [&] { return valueOf(Store->getValueOperand()); });
  if (!T->isIntegerTy(32) && !T->isIntegerTy(64))
    return {};
  Count Low = wordAt(Address, 0, Load);
  Count High = T->isIntegerTy(64) ? wordAt(Address, WordBytes, Load) : 0;
  return Low && High && Layout.isLittleEndian()
             ? Known{ConstantInt::get(T, *High << 32 | *Low)}
             : Known();
}
