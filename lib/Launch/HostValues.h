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
/// went. Each combination of those is a case, and all questions are about the
/// current case.
class HostValues {
public:
  /// A number, or an address inside an object, or neither.
  struct Known {
    llvm::Constant *Number = nullptr;
    const llvm::Value *Object = nullptr;
    int64_t Offset = 0;
  };

  explicit HostValues(const llvm::DataLayout &Layout) : Layout(Layout) {}

  /// Calls \p Ask for each case that its questions turn out to depend on. After
  /// each call that had all its answers, it calls \p Keep. It returns false if
  /// it had to leave cases out.
  bool forEachCase(llvm::function_ref<void()> Ask,
                   llvm::function_ref<void()> Keep);

  /// From here to the end of the case, a value that would need more cases is
  /// unknown.
  void stopSplitting() { MaySplit = false; }

  /// Where only one value of a number leads to \p At, as in a case of a switch,
  /// the number has that value from here on.
  void assumeReached(const llvm::Instruction &At);

  Known valueOf(const llvm::Value *V) { return valueOf(V, false); }
  Count numberOf(const llvm::Value *V);
  /// The 32 bits at a byte \p Offset in a number or an aggregate.
  Count wordOf(const llvm::Value *V, int64_t Offset);
  /// The 32 bits at \p Offset from \p Address, just before \p At.
  Count wordAt(Known Address, int64_t Offset, const llvm::Instruction &At);

  /// \p At, and then the calls that lead to it, as far as this case has them.
  llvm::SmallVector<const llvm::Instruction *, 4>
  stackAt(const llvm::Instruction &At) const;
  enum class Reach { No, Maybe, Yes };
  /// Whether this case gets to \p At. It is Maybe if a branch on the way
  /// depends on the same input as the case does, in a way that cannot be worked
  /// out.
  Reach reaches(const llvm::Instruction &At);
  /// Turns this case into one that takes no side at any branch.
  void forgetBranches();

private:
  /// A store, copy or fill of a local variable, in its own function or through
  /// calls.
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
  /// One level of a question. The limits keep any program from costing much
  /// time or stack.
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
  /// The way taken at each function, block with phis, and condition.
  Choices Chosen;
  /// The first choice that was needed and not made, and its number of ways.
  std::optional<std::pair<const llvm::Value *, unsigned>> Open;
  bool MaySplit = true;
  llvm::SmallDenseMap<const llvm::Value *, llvm::Constant *> Assumed;
  /// The calls that have been entered to see what they write.
  llvm::DenseMap<const llvm::Function *, const llvm::CallBase *> Entered;
  unsigned Depth = 0;
  /// For one case, and for the whole module.
  uint64_t StepsLeft = 0, AllStepsLeft = 20'000'000;

  /// Absent for a variable that may be written in ways that cannot be seen.
  std::map<const llvm::Value *, std::optional<std::vector<Write>>> Writes;
  /// A null entry stands for the callers that this module does not have.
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
  /// \p Subject has a value in \p Allowed.
  struct Condition {
    const llvm::Value *Subject;
    llvm::ConstantRange Allowed;
    /// The subject is compared with a number that other cases may not share.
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
  Reach judge(const llvm::Instruction &At);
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
