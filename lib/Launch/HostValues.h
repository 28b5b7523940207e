// Works out which constant a value in the host's IR has, whether or not that IR
// has been optimized. It never changes the IR.

#ifndef OCC_LAUNCH_HOSTVALUES_H
#define OCC_LAUNCH_HOSTVALUES_H

#include "Hardware/Resources.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include <map>

namespace occ {

/// A value can depend on who calls its function, and on which way a branch
/// went. Each combination of callers and branches is a "case". All queries are
/// answered for the current case.
class HostValues {
public:
  /// A number, or an address inside an object, or neither.
  struct Known {
    llvm::Constant *Number = nullptr;
    const llvm::Value *Object = nullptr;
    int64_t Offset = 0;
  };

  explicit HostValues(const llvm::DataLayout &Layout) : Layout(Layout) {}

  /// Calls \p Ask for a case. If its queries need a choice that the case has
  /// not made, splits the case and asks again for each part; otherwise calls
  /// \p Keep. Returns false if there were too many cases to visit.
  bool forEachCase(llvm::function_ref<void()> Ask,
                   llvm::function_ref<void()> Keep);

  /// From here to the end of the case, a value that would need more cases is
  /// unknown.
  void stopSplitting() { MaySplit = false; }

  /// Assumes that \p At is reached. If that needs a number to have one value,
  /// as under a switch's label, later queries give the number that value.
  void assumeReached(const llvm::Instruction &At);

  Known valueOf(const llvm::Value *V) { return valueOf(V, false); }
  Count numberOf(const llvm::Value *V);
  /// The 32 bits at a byte \p Offset in a number or an aggregate.
  Count wordOf(const llvm::Value *V, int64_t Offset);
  /// The 32 bits at \p Offset from \p Address, just before \p At.
  Count wordAt(Known Address, int64_t Offset, const llvm::Instruction &At);

  /// \p At, followed by the chain of its callers that this case has chosen.
  llvm::SmallVector<const llvm::Instruction *, 4>
  stackAt(const llvm::Instruction &At) const;
  enum class Reachable { No, Maybe, Yes };
  /// Whether this case reaches \p At. The answer is Maybe if a branch on the
  /// way depends on the same input as the case, and cannot be evaluated.
  Reachable reaches(const llvm::Instruction &At);
  /// Forgets the branches that this case has chosen, but keeps its callers.
  void forgetBranches();

private:
  /// A store, copy or fill of a local variable, in a callee if Calls has any.
  struct Write {
    const llvm::Instruction *Inner;
    llvm::SmallVector<const llvm::CallBase *, 2> Calls;
    int64_t Offset;
    uint64_t Size;

    const llvm::Instruction *outer() const {
      return Calls.empty() ? Inner : Calls.front();
    }
  };
  using Choices = llvm::SmallDenseMap<const llvm::Value *, unsigned, 4>;
  /// Counts one level of a query's recursion. Limits on depth and steps keep
  /// any input from costing much time or stack.
  class Step {
    HostValues &Values;

  public:
    explicit Step(HostValues &Values) : Values(Values) { ++Values.Depth; }
    ~Step() { --Values.Depth; }
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;

    bool isAllowed() const {
      constexpr unsigned Deepest = 100;
      return Values.Depth < Deepest && Values.spend();
    }
  };

  const llvm::DataLayout &Layout;
  /// This case's choice of a caller, a predecessor or a condition's value.
  Choices Chosen;
  /// The first choice that was needed but not made, and its number of options.
  std::optional<std::pair<const llvm::Value *, unsigned>> Open;
  bool MaySplit = true;
  llvm::SmallDenseMap<const llvm::Value *, llvm::Constant *> Assumed;
  /// For each callee whose write is being evaluated, the call that led there.
  llvm::DenseMap<const llvm::Function *, const llvm::CallBase *> Entered;
  unsigned Depth = 0;
  /// The steps left for the current case, and for the whole module.
  uint64_t StepsLeft = 0, AllStepsLeft = 20'000'000;

  /// Each variable's writes; absent if it may be written in unseen ways.
  std::map<const llvm::Value *, std::optional<std::vector<Write>>> Writes;
  /// Each function's callers. A null entry stands for all unknown callers.
  std::map<const llvm::Function *, std::vector<const llvm::CallBase *>> Callers;
  std::map<const llvm::Function *, llvm::DominatorTree> Trees;

  static Count asCount(const llvm::Constant *C);
  llvm::Constant *partOf(const llvm::Constant &Whole, llvm::Type *Part,
                         int64_t Offset) const;
  bool spend();
  std::optional<unsigned> choose(const llvm::Value *At, unsigned Ways,
                                 bool IsNested = false);
  Known valueOf(const llvm::Value *V, bool IsNested);
  const llvm::CallBase *chosenCaller(const llvm::Function &F) const;
  const llvm::Value *argumentFor(const llvm::Argument &Parameter);
  const llvm::DominatorTree &treeOf(const llvm::BasicBlock &Block);
  bool endsLoop(const llvm::BasicBlock &From, const llvm::BasicBlock &To);
  /// The condition that Subject has a value in Allowed.
  struct Condition {
    const llvm::Value *Subject;
    llvm::ConstantRange Allowed;
    /// Whether the subject is compared with a number that depends on the case.
    bool HasLimitOfCase = false;
  };
  using Conditions = llvm::SmallVector<Condition, 8>;
  const llvm::Value *sourceOf(const llvm::Value *V);
  void addCondition(const llvm::Value *V, bool Holds, Conditions &To);
  void addEdge(const llvm::BasicBlock &From, const llvm::BasicBlock &Next,
               Conditions &To);
  void addEdgesTo(const llvm::BasicBlock &Block, Conditions &To,
                  const llvm::BasicBlock *After = nullptr);
  bool canAllHold(llvm::ArrayRef<Condition> All);
  void addInputsOf(const llvm::Value *V,
                   llvm::SmallPtrSetImpl<const llvm::Value *> &To);
  Reachable findWhetherRuns(const llvm::Instruction &At);
  Known fold(const llvm::Instruction &I);
  Known load(const llvm::LoadInst &Load);
  bool findWrites(const llvm::Value &Address, Write So,
                  std::vector<Write> &Found);
  const Write *lastWrite(Known Address, uint64_t Size,
                         const llvm::Instruction &At);
  template <typename T> T inside(const Write &W, llvm::function_ref<T()> Ask);
};

} // namespace occ

#endif
