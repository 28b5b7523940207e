// A wave runs both arms of an if, and turns threads off with its exec mask. A
// thread that is off keeps its VGPRs. So liveness needs edges that no branch
// shows.

#include "Disassembly/AmdCode.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace occ;

namespace {
/// What an instruction does to the exec mask.
enum class Masking : uint8_t {
  None,
  /// Turns threads off, which starts an arm of an if.
  Narrows,
  /// Turns threads back on, which ends an arm.
  Widens,
  /// Ends the first arm, and starts the second.
  Flips,
};

/// Where control goes after a step.
struct Exit {
  bool FallsThrough = true;
  std::optional<unsigned> Target;
  /// For a branch on exec: the first steps of the arm and of the way around it.
  std::optional<unsigned> Arm, Around;
};

class FlowFinder {
  Routine &R;
  ArrayRef<AmdInstruction> Code;
  std::vector<Masking> Masks;
  std::vector<Exit> Exits;
  /// The steps that start the second arm of an if.
  std::vector<unsigned> SecondArms;

  bool is(unsigned Index, StringRef Start) const {
    return Code[Index].Opcode.starts_with(Start);
  }

  std::optional<unsigned> stepAt(uint64_t Address) const {
    auto Found = partition_point(
        R.Steps, [&](const Step &S) { return S.Address < Address; });
    if (Found == R.Steps.end() || Found->Address != Address)
      return std::nullopt;
    return Found - R.Steps.begin();
  }

  void readBranches() {
    std::optional<uint64_t> Far;
    for (auto [Index, I, S, Out] : enumerate(Code, R.Steps, Exits)) {
      uint64_t Next = S.Address + I.Bytes;
      std::optional<int64_t> Constant = I.immediate();
      if (I.Target) {
        Far = I.Target;
      } else if (S.Op == Operation::Call) {
        // The address was the callee's, and is not the target of a later jump.
        Far.reset();
      } else if (is(Index, "S_SETPC") || is(Index, "S_ENDPGM")) {
        Out.FallsThrough = false;
        if (Far && is(Index, "S_SETPC"))
          Out.Target = stepAt(*std::exchange(Far, std::nullopt));
      } else if (Constant &&
                 (is(Index, "S_BRANCH") || is(Index, "S_CBRANCH"))) {
        Out.FallsThrough = is(Index, "S_CBRANCH");
        Out.Target = stepAt(Next + 4 * int16_t(*Constant));
        if (Out.Target && is(Index, "S_CBRANCH_EXEC")) {
          Out.Arm = Index + 1;
          Out.Around = Out.Target;
          if (is(Index, "S_CBRANCH_EXECNZ"))
            std::swap(Out.Arm, Out.Around);
        }
      }
    }
  }

  void readMasks() {
    bool AllAreOn = false, IsBetweenArms = false;
    for (auto [Index, I, Mask] : enumerate(Code, Masks)) {
      bool Saves = I.Opcode.contains("_SAVEEXEC_");
      if (!Saves && !is(Index, "V_CMPX") &&
          (I.Operands.empty() || !I.Operands[0].IsExec ||
           !I.Operands[0].IsWritten))
        continue;
      // Ignore spill code, which turns all threads on and then restores exec.
      bool WereOn =
          std::exchange(AllAreOn, I.immediate() == -1 && is(Index, "S_"));
      if (AllAreOn || WereOn)
        continue;
      if (is(Index, "S_OR_"))
        Mask = Masking::Widens;
      else if (Saves && !is(Index, "S_AND_SAVEEXEC"))
        Mask = Masking::Flips;
      else
        Mask = Masking::Narrows;
      // A second arm can also start with two steps: s_or_saveexec, then s_xor.
      if (IsBetweenArms && is(Index, "S_XOR_"))
        SecondArms.push_back(Index);
      if (Mask == Masking::Flips)
        SecondArms.push_back(Index);
      IsBetweenArms = Saves && Mask == Masking::Widens;
    }
  }

  /// Adds back the branch around a short arm, which the compiler leaves out.
  void restoreBranch(unsigned Start) {
    constexpr unsigned LongestArm = 256;
    std::optional<unsigned> End;
    unsigned Depth = 1;
    for (unsigned I = Start + 1;
         I < Code.size() && I - Start < LongestArm && Depth; ++I) {
      if (Exits[I].Target || !Exits[I].FallsThrough)
        break;
      if (Masks[I] == Masking::Widens || Masks[I] == Masking::Flips) {
        End = I;
        --Depth;
      }
      Depth +=
          Masks[I] == Masking::Narrows || (Masks[I] == Masking::Flips && Depth);
    }
    if (End)
      Exits[Start] = {true, End, Start + 1, End};
  }

  bool writesVectors(const Block &B) const {
    for (unsigned I = B.Begin; I < B.End; ++I)
      if (any_of(R.Steps[I].Writes,
                 [&](unsigned Slot) { return R.isVector(Slot); }))
        return true;
    return false;
  }

  bool onlyJumps(const Block &B) const {
    return all_of(seq(B.Begin, B.End), [&](unsigned I) {
      return is(I, "S_") && Masks[I] == Masking::None;
    });
  }

  /// Sets NextForThread: a thread that skipped the first arm of an if runs the
  /// second, and a thread that ran the first arm skips the second.
  void separateArms() {
    BitVector IsFork(R.Blocks.size());
    for (unsigned Index : SecondArms)
      if (const Block &B = R.Blocks[R.blockOf(Index)];
          Exits[B.End - 1].Arm && !writesVectors(B) &&
          count_if(seq(B.Begin, B.End),
                   [&](unsigned I) { return Masks[I] != Masking::None; }) <=
              1 + (Masks[Index] != Masking::Flips) &&
          std::max(Exits[B.End - 1].Arm, Exits[B.End - 1].Around) < Code.size())
        IsFork.set(R.blockOf(Index));
    for (Block &From : R.Blocks)
      for (auto [Edge, To] : enumerate(From.Next)) {
        const Exit &Out = Exits[From.End - 1];
        if (!IsFork.test(To) || (!Out.Arm && onlyJumps(From)))
          continue;
        const Exit &Fork = Exits[R.Blocks[To].End - 1];
        bool WentAround = Out.Around == R.Blocks[To].Begin;
        if (!From.NextForThread)
          From.NextForThread = From.Next;
        (*From.NextForThread)[Edge] =
            R.blockOf(WentAround ? *Fork.Arm : *Fork.Around);
      }
  }

public:
  explicit FlowFinder(AmdCode &Function)
      : R(Function.R), Code(Function.Instructions), Masks(Code.size()),
        Exits(Code.size()) {}

  void run() {
    readBranches();
    readMasks();
    for (auto [Index, Mask] : enumerate(Masks))
      if (Mask == Masking::Narrows || Mask == Masking::Flips)
        restoreBranch(Index);
    std::vector<unsigned> Starts;
    for (auto [Index, Out] : enumerate(Exits)) {
      if (Out.Target)
        Starts.push_back(*Out.Target);
      if (Out.Target || !Out.FallsThrough)
        Starts.push_back(Index + 1);
    }
    R.cutBlocks(std::move(Starts));
    for (auto [Index, B] : enumerate(R.Blocks)) {
      const Exit &Out = Exits[B.End - 1];
      if (Out.FallsThrough && Index + 1 < R.Blocks.size())
        B.Next.push_back(Index + 1);
      if (Out.Target)
        B.Next.push_back(R.blockOf(*Out.Target));
    }
    separateArms();
  }
};
} // namespace

void occ::findBlocks(AmdCode &Code) { FlowFinder(Code).run(); }
