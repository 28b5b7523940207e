// The part of HostValues that decides whether a case can reach a launch.

#include "Launch/HostValues.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace occ;

void HostValues::assumeReached(const Instruction &At) {
  Conditions OnTheWay;
  bool CouldSplit = std::exchange(MaySplit, false);
  addEdgesTo(*At.getParent(), OnTheWay);
  MaySplit = CouldSplit;
  for (const Condition &C : OnTheWay)
    if (const APInt *Only = C.Allowed.getSingleElement();
        Only && Only->getBitWidth() > 1)
      Assumed[C.Subject] = ConstantInt::get(C.Subject->getContext(), *Only);
}

void HostValues::forgetBranches() {
  // Keep the choices if this case is about to be split: its parts need them.
  if (Open)
    return;
  MaySplit = false;
  for (const Value *Place : to_vector(make_first_range(Chosen)))
    if (!isa<Function>(Place))
      Chosen.erase(Place);
}

/// Follows \p V back through parameters and local variables to its source.
const Value *HostValues::sourceOf(const Value *V) {
  while (spend()) {
    const Value *Earlier = nullptr;
    if (const auto *Parameter = dyn_cast<Argument>(V))
      Earlier = argumentFor(*Parameter);
    else if (const auto *Load = dyn_cast<LoadInst>(V); Load && Load->isSimple())
      if (const Write *W =
              lastWrite(valueOf(Load->getPointerOperand()),
                        Layout.getTypeStoreSize(V->getType()), *Load);
          W && W->Calls.empty() && isa<StoreInst>(W->Inner))
        Earlier = cast<StoreInst>(W->Inner)->getValueOperand();
    if (!Earlier || Earlier->getType() != V->getType())
      break;
    V = Earlier;
  }
  return V;
}

/// Adds the condition that the boolean \p V equals \p Holds. Where possible,
/// the condition is stated as a range for the number that \p V compares.
void HostValues::addCondition(const Value *V, bool Holds, Conditions &To) {
  using namespace PatternMatch;
  Step Level(*this);
  if (!Level.isAllowed())
    return;
  // The pattern matchers of older LLVMs do not accept a const Value.
  Value *Whole = const_cast<Value *>(V), *A = nullptr, *B = nullptr;
  bool IsAnd = match(Whole, m_LogicalAnd(m_Value(A), m_Value(B)));
  if (!Chosen.contains(V) &&
      (IsAnd || match(Whole, m_LogicalOr(m_Value(A), m_Value(B))))) {
    // A true "and" or a false "or" fixes both operands. Otherwise an operand is
    // fixed only if the other is known not to cause the result.
    bool Settles = false;
    for (auto [Side, Other] : {std::pair(A, B), std::pair(B, A)})
      if (IsAnd == Holds || numberOf(Other) == uint64_t(IsAnd)) {
        addCondition(Side, Holds, To);
        Settles = true;
      }
    if (Settles)
      return;
  } else if (const auto *Test = dyn_cast<ICmpInst>(V)) {
    for (unsigned Side : {1U, 0U})
      if (const auto *Limit = dyn_cast_or_null<ConstantInt>(
              valueOf(Test->getOperand(Side)).Number)) {
        ConstantRange Allowed = ConstantRange::makeExactICmpRegion(
            Side ? Test->getPredicate() : Test->getSwappedPredicate(),
            Limit->getValue());
        To.push_back({sourceOf(Test->getOperand(1 - Side)),
                      Holds ? Allowed : Allowed.inverse(),
                      Limit != Test->getOperand(Side)});
        return;
      }
  }
  To.push_back({V, APInt(1, Holds)});
}

void HostValues::addEdge(const BasicBlock &From, const BasicBlock &Next,
                         Conditions &To) {
  using namespace PatternMatch;
  const Instruction *End = From.getTerminator();
  if (const auto *Switch = dyn_cast<SwitchInst>(End)) {
    const Value *Subject = sourceOf(Switch->getCondition());
    bool IsDefault = Switch->getDefaultDest() == &Next;
    auto Cases =
        ConstantRange::getEmpty(Subject->getType()->getIntegerBitWidth());
    for (auto Case : Switch->cases()) {
      ConstantRange One(Case.getCaseValue()->getValue());
      if (Case.getCaseSuccessor() == &Next)
        Cases = Cases.unionWith(One);
    }
    if (!IsDefault)
      To.push_back({Subject, Cases});
    // Exclude the other cases' values, which the range of Cases may span too.
    for (auto Case : Switch->cases())
      if (const APInt &Number = Case.getCaseValue()->getValue();
          Case.getCaseSuccessor() != &Next &&
          (IsDefault || Cases.contains(Number)))
        To.push_back({Subject, ConstantRange(Number).inverse()});
  } else if (Value *Test = nullptr;
             match(End, m_Br(m_Value(Test), m_BasicBlock(), m_BasicBlock())) &&
             End->getSuccessor(0) != End->getSuccessor(1)) {
    addCondition(Test, End->getSuccessor(0) == &Next, To);
  }
}

/// Adds the branches that every path from \p After to \p Block takes.
void HostValues::addEdgesTo(const BasicBlock &Block, Conditions &To,
                            const BasicBlock *After) {
  for (const DomTreeNode *Node = treeOf(Block).getNode(&Block);
       Node && Node->getIDom() && Node->getBlock() != After && spend();
       Node = Node->getIDom()) {
    const BasicBlock &From = *Node->getIDom()->getBlock(),
                     &Next = *Node->getBlock();
    if (all_of(predecessors(&Next), [&](const BasicBlock *Before) {
          return Before == &From || endsLoop(*Before, Next);
        }))
      addEdge(From, Next, To);
  }
}

bool HostValues::canAllHold(ArrayRef<Condition> All) {
  SmallDenseMap<const Value *, ConstantRange> Left;
  // Go through the conditions twice. A range cannot have a hole, so excluding a
  // value may only take effect after other conditions have narrowed the range.
  for (const Condition &C : concat<const Condition>(All, All)) {
    auto [Entry, IsNew] = Left.try_emplace(C.Subject, C.Allowed);
    if (IsNew)
      if (const auto *Number =
              dyn_cast_or_null<ConstantInt>(valueOf(C.Subject).Number))
        Entry->second = Number->getValue();
    Entry->second = Entry->second.intersectWith(C.Allowed);
    if (Entry->second.isEmptySet())
      return false;
  }
  return true;
}

/// Adds \p V and all that it is computed from. What a call returns counts as a
/// new input.
void HostValues::addInputsOf(const Value *V,
                             SmallPtrSetImpl<const Value *> &To) {
  for (SmallVector<const Value *> Work = {V}; !Work.empty() && spend();) {
    V = sourceOf(Work.pop_back_val());
    if (isa<ConstantData>(V) || !To.insert(V).second)
      continue;
    if (const auto *Call = dyn_cast<IntrinsicInst>(V))
      append_range(Work, Call->args());
    else if (isa<Instruction>(V) && !isa<CallBase>(V))
      append_range(Work, cast<Instruction>(V)->operand_values());
  }
}

HostValues::Reachable HostValues::findWhetherRuns(const Instruction &At) {
  Conditions Taken, OnTheWay;
  for (auto [Place, Way] : Chosen) {
    if (const auto *Block = dyn_cast<BasicBlock>(Place)) {
      const BasicBlock &From = *Block->phis().begin()->getIncomingBlock(Way);
      const DomTreeNode *Node = treeOf(From).getNode(Block);
      if (!treeOf(From).getNode(&From))
        return Reachable::No;
      if (endsLoop(From, *Block))
        continue;
      addEdge(From, *Block, Taken);
      addEdgesTo(From, Taken, Node->getIDom()->getBlock());
    } else if (!isa<Function>(Place)) {
      addCondition(Place, Way != 0, Taken);
    }
  }
  for (const Instruction *I : stackAt(At)) {
    if (!treeOf(*I->getParent()).getNode(I->getParent()))
      return Reachable::No;
    addEdgesTo(*I->getParent(), OnTheWay);
  }
  Conditions All = Taken;
  append_range(All, OnTheWay);
  if (!canAllHold(All))
    return Reachable::No;

  auto IsOpen = [&](const Condition &C) {
    return Assumed.contains(C.Subject) || !valueOf(C.Subject).Number;
  };
  // A loop's exit test decides its last value, so treat it as a chosen branch.
  copy_if(OnTheWay, std::back_inserter(Taken),
          [](const Condition &C) { return C.HasLimitOfCase; });
  for (const Condition &Own : make_filter_range(Taken, IsOpen)) {
    SmallPtrSet<const Value *, 16> Inputs;
    addInputsOf(Own.Subject, Inputs);
    for (const Condition &Other : make_filter_range(All, IsOpen)) {
      SmallPtrSet<const Value *, 16> Theirs;
      if (Other.Subject != Own.Subject)
        addInputsOf(Other.Subject, Theirs);
      if (any_of(Theirs, [&](const Value *V) { return Inputs.contains(V); }))
        return Reachable::Maybe;
    }
  }
  return Reachable::Yes;
}

HostValues::Reachable HostValues::reaches(const Instruction &At) {
  // First judge without the values from assumeReached(). They settle more
  // branches, but can hide other values that this case really gives.
  auto Assumptions = Assumed;
  Assumed.clear();
  Reachable Plain = findWhetherRuns(At);
  Assumed = std::move(Assumptions);
  return Plain == Reachable::No || Assumed.empty() ? Plain
                                                   : findWhetherRuns(At);
}
