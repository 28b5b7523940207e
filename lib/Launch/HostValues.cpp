#include "Launch/HostValues.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace occ;

bool HostValues::spend() {
  if (!StepsLeft || !AllStepsLeft)
    return false;
  --StepsLeft;
  --AllStepsLeft;
  return true;
}

bool HostValues::forEachCase(function_ref<void()> Ask,
                             function_ref<void()> Keep) {
  constexpr size_t MostCases = 2000, StepsPerCase = 20'000;
  std::vector<Choices> Cases(1);
  for (size_t I = 0; I < Cases.size(); ++I) {
    Chosen = Cases[I];
    Open.reset();
    Assumed.clear();
    MaySplit = true;
    StepsLeft = StepsPerCase;
    Ask();
    if (!Open) {
      Keep();
      continue;
    }
    if (Cases.size() + Open->second > MostCases)
      return false;
    for (unsigned Way = 0; Way < Open->second; ++Way)
      Cases.emplace_back(Chosen)[Open->first] = Way;
  }
  return true;
}

std::optional<unsigned> HostValues::choose(const Value *At, unsigned Ways,
                                           bool IsNested) {
  if (auto Found = Chosen.find(At); Found != Chosen.end())
    return Found->second;
  // Split on only one branch: two may depend on each other, and give a case
  // that never happens. A branch nested in the chosen side is safe to split.
  bool IsSecondBranch = !isa<Function>(At) && !IsNested &&
                        !all_of(make_first_range(Chosen), IsaPred<Function>);
  if (MaySplit && !Open && !IsSecondBranch)
    Open = {At, Ways};
  return std::nullopt;
}

const CallBase *HostValues::chosenCaller(const Function &F) const {
  auto Found = Chosen.find(&F);
  return Found == Chosen.end() ? nullptr : Callers.at(&F)[Found->second];
}

const Value *HostValues::argumentFor(const Argument &Parameter) {
  const Function &F = *Parameter.getParent();
  const CallBase *Call = Entered.lookup(&F);
  if (!Call) {
    auto [Entry, IsNew] = Callers.try_emplace(&F);
    if (IsNew) {
      // Other files cannot call a static function, and have their own copy of
      // an inline one.
      bool HasOthers = !F.isDiscardableIfUnused();
      for (const Use &U : F.uses())
        if (const auto *User = dyn_cast<CallBase>(U.getUser());
            User && User->isCallee(&U))
          Entry->second.push_back(User);
        else
          HasOthers = true;
      std::reverse(Entry->second.begin(), Entry->second.end());
      if (HasOthers)
        Entry->second.push_back(nullptr);
    }
    if (choose(&F, Entry->second.size()))
      Call = chosenCaller(F);
  }
  return Call && Parameter.getArgNo() < Call->arg_size()
             ? Call->getArgOperand(Parameter.getArgNo())
             : nullptr;
}

HostValues::Known HostValues::fold(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call && !isa<BinaryOperator, UnaryOperator, CastInst, CmpInst,
                    FreezeInst, ExtractValueInst>(I))
    return {};
  SmallVector<Constant *, 4> Operands;
  for (const Value *Operand : Call ? Call->args() : I.operands()) {
    Operands.push_back(valueOf(Operand).Number);
    if (!Operands.back())
      return {};
  }
  if (Call)
    Operands.push_back(Call->getCalledFunction());
  Constant *Result =
      ConstantFoldInstOperands(const_cast<Instruction *>(&I), Operands, Layout);
  return Result && isa<ConstantInt, ConstantFP>(Result) ? Known{Result}
                                                        : Known();
}

HostValues::Known HostValues::valueOf(const Value *V, bool IsNested) {
  Step Level(*this);
  if (!V || !Level.isAllowed() || isa<UndefValue>(V))
    return {};
  if (isa<GlobalObject, AllocaInst>(V))
    return {nullptr, V};
  if (isa<ConstantData, ConstantAggregate>(V))
    return {const_cast<Constant *>(cast<Constant>(V))};
  if (Constant *Case = Assumed.lookup(V))
    return {Case};
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return valueOf(argumentFor(*Parameter));
  if (const auto *Element = dyn_cast<GEPOperator>(V)) {
    APInt Offset(Layout.getIndexTypeSizeInBits(V->getType()), 0);
    if (!Element->accumulateConstantOffset(Layout, Offset) ||
        !Offset.isSignedIntN(32))
      return {};
    Known Base = valueOf(Element->getPointerOperand());
    return {nullptr, Base.Object, Base.Offset + Offset.getSExtValue()};
  }
  if (const auto *Phi = dyn_cast<PHINode>(V)) {
    // Choose by the first phi, since phis can list predecessors in any order.
    const PHINode &First = *Phi->getParent()->phis().begin();
    std::optional<unsigned> Way =
        choose(Phi->getParent(), First.getNumIncomingValues(), IsNested);
    if (!Way)
      return {};
    const BasicBlock &From = *First.getIncomingBlock(*Way);
    const Value *Incoming = Phi->getIncomingValueForBlock(&From);
    // A value computed in a loop's previous iteration is treated as unknown.
    return isa<Instruction>(Incoming) && endsLoop(From, *Phi->getParent())
               ? Known()
               : valueOf(Incoming, /*IsNested=*/true);
  }
  if (auto Found = Chosen.find(V); Found != Chosen.end())
    return {ConstantInt::getBool(V->getContext(), Found->second != 0)};
  if (const auto *Select = dyn_cast<SelectInst>(V)) {
    Count Holds = numberOf(Select->getCondition());
    if (!Holds && Select->getCondition()->getType()->isIntegerTy())
      Holds = choose(Select->getCondition(), 2, IsNested);
    if (!Holds)
      return {};
    return valueOf(*Holds ? Select->getTrueValue() : Select->getFalseValue(),
                   /*IsNested=*/true);
  }
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return load(*Load);
  return isa<Instruction>(V) ? fold(*cast<Instruction>(V)) : Known();
}

Count HostValues::asCount(const Constant *C) {
  const auto *Number = dyn_cast_or_null<ConstantInt>(C);
  return Number ? Count(Number->getLimitedValue()) : std::nullopt;
}

Count HostValues::numberOf(const Value *V) {
  return asCount(valueOf(V).Number);
}

Constant *HostValues::partOf(const Constant &Whole, Type *Part,
                             int64_t Offset) const {
  // Skip constants with addresses. Folding one would change the module's uses.
  if (Offset < 0 || Whole.needsRelocation())
    return nullptr;
  Constant *Found = ConstantFoldLoadFromConst(const_cast<Constant *>(&Whole),
                                              Part, APInt(64, Offset), Layout);
  return Found && isa<ConstantInt, ConstantFP>(Found) ? Found : nullptr;
}

Count HostValues::wordOf(const Value *V, int64_t Offset) {
  Step Level(*this);
  if (!V || !Level.isAllowed())
    return std::nullopt;
  if (const auto *Parameter = dyn_cast<Argument>(V))
    return wordOf(argumentFor(*Parameter), Offset);
  if (const auto *Load = dyn_cast<LoadInst>(V); Load && Load->isSimple())
    return wordAt(valueOf(Load->getPointerOperand()), Offset, *Load);
  if (const auto *Insert = dyn_cast<InsertValueInst>(V);
      Insert && V->getType()->isArrayTy() && Insert->getNumIndices() == 1) {
    auto Size =
        int64_t(Layout.getTypeAllocSize(V->getType()->getArrayElementType()));
    if (Size && Offset / Size == Insert->getIndices().front())
      return wordOf(Insert->getInsertedValueOperand(), Offset % Size);
    return wordOf(Insert->getAggregateOperand(), Offset);
  }
  const Constant *Whole = valueOf(V).Number;
  return asCount(Whole
                     ? partOf(*Whole, Type::getInt32Ty(V->getContext()), Offset)
                     : nullptr);
}

SmallVector<const Instruction *, 4>
HostValues::stackAt(const Instruction &At) const {
  SmallVector<const Instruction *, 4> Stack = {&At};
  while (const CallBase *Call = chosenCaller(*Stack.back()->getFunction())) {
    if (is_contained(Stack, Call))
      break;
    Stack.push_back(Call);
  }
  return Stack;
}

const DominatorTree &HostValues::treeOf(const BasicBlock &Block) {
  auto &F = const_cast<Function &>(*Block.getParent());
  return Trees.try_emplace(&F, F).first->second;
}

bool HostValues::endsLoop(const BasicBlock &From, const BasicBlock &To) {
  return treeOf(From).dominates(&To, &From);
}
