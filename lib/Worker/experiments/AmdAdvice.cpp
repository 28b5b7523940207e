#include "Worker/experiments/AmdAdvice.h"
#include "Analysis/Causes.h"
#include "CodeGen/ModuleObserver.h"
#include "Hardware/Chips.h"
#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "Worker/experiments/Advice.h"
#include "Worker/experiments/KernelSlices.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

namespace {
/// One more code generation for a kernel, with another value of an attribute.
struct Attempt {
  TriedAdvice Advice;
  StringRef Key;
  std::string Value;
  /// That the kernel would then be launched with.
  unsigned BlockSize;
};

struct Subject {
  Kernel K;
  std::vector<Attempt> Attempts;
};

class Trials {
  JobContext &P;
  TargetMachine &TM;
  const Module &Whole;
  ReferenceGraph Graph;
  /// How many kernels lead to each global.
  DenseMap<const GlobalValue *, unsigned> Users;

  /// Sets the attribute on the kernel, and on the callees that would inherit
  /// it: those that nothing else can call.
  void apply(const Attempt &One, const Function &Entry, Module &Copy) {
    for (const GlobalValue *Value : Graph.reachedFrom(Entry))
      if (const auto *Original = dyn_cast<Function>(Value);
          Original && !Original->isDeclaration() &&
          (Original == &Entry ||
           (Original->hasLocalLinkage() && Users[Original] == 1 &&
            !Original->hasAddressTaken())))
        if (Function *F = Copy.getFunction(Original->getName())) {
          // LLVM derived this attribute from the old limit, so it must go.
          F->removeFnAttr("amdgpu-waves-per-eu");
          F->addFnAttr(One.Key, One.Value);
        }
  }

  Expected<FactList> compile(const Kernel &K, const Attempt &One,
                             StringRef Bitcode) {
    P.begin("a trial for advice");
    P.tell(("# " + K.Name + " again, with " + One.Key + "=" + One.Value).str());
    const Function *Entry = Whole.getFunction(K.Symbol);
    if (!Entry)
      return failure("the kernel is not in the saved IR");
    LLVMContext Context;
    auto M = parseBitcodeFile({Bitcode, ""}, Context);
    if (!M)
      return M.takeError();
    apply(One, *Entry, **M);
    ModuleObserver Observer;
    Expected<std::string> Code = generateCode(
        P, **M, TM, [&](const MachineFunction &MF) { Observer.function(MF); });
    if (!Code)
      return Code.takeError();
    Expected<FactList> Facts = readAmdCodeObject(*Code, Evidence::Trial);
    if (Facts)
      append_range(*Facts, Observer.facts(**M, /*LinkFollows=*/false));
    return Facts;
  }

public:
  Trials(JobContext &P, TargetMachine &TM, const Module &Whole)
      : P(P), TM(TM), Whole(Whole) {
    for (const Function *Entry : kernelsIn(Whole))
      for (const GlobalValue *Value : Graph.reachedFrom(*Entry))
        ++Users[Value];
  }

  /// A call through a pointer is charged for the largest function that any
  /// kernel keeps alive, so it needs the whole module.
  bool canStandAlone(const Kernel &K) {
    const Function *Entry = Whole.getFunction(K.Symbol);
    return Entry && none_of(Graph.reachedFrom(*Entry), [](const auto *Value) {
             return isa<Function>(Value) &&
                    hasIndirectCall(*cast<Function>(Value));
           });
  }

  /// \p Bitcode has all that the kernel's counts depend on.
  void run(const Subject &S, StringRef Bitcode) {
    for (const Attempt &One : S.Attempts)
      sendAdvice(P, S.K, One.Advice, compile(S.K, One, Bitcode), One.BlockSize);
  }
};
} // namespace

static std::vector<Attempt> attemptsFor(const Kernel &K) {
  std::vector<Attempt> Attempts;
  auto TryBound = [&](TriedAdvice Advice, unsigned Threads) {
    Advice.How = askForBound(K.Origin, Threads);
    Attempts.push_back({Advice, "amdgpu-flat-work-group-size",
                        "1," + utostr(Threads), Threads});
  };

  if (isHeldByRegisters(K)) {
    Unit U = *unitOf(K.Target);
    const NextLevel &Next = *K.Occupancy->Next;
    unsigned PerSimd = divideCeil(Next.Waves, U.Simds);
    unsigned Filling = PerSimd * U.Simds * U.WaveSize;
    TriedAdvice Advice{"registers",
                       unsigned(*Next.Needs.VGPRs),
                       0,
                       {},
                       askForWaves(K.Origin, PerSimd)};
    // flang takes thread_limit only on a teams construct.
    bool HasDirectives = (K.Origin.Model == Model::OpenMP ||
                          K.Origin.Language == Language::Fortran) &&
                         K.Structure.HasTeams != false;
    // Fortran has no attribute for the budget. But the compiler must make one
    // team fit, so a large enough team sets it too.
    if (Advice.How.empty() && HasDirectives && Filling <= LargestBlock &&
        Filling >= K.Launch.BlockSize)
      TryBound(Advice, Filling);
    else
      Attempts.push_back(
          {Advice, "amdgpu-waves-per-eu", utostr(PerSimd), K.Launch.BlockSize});
  }
  if (hasScratchAtTheCap(K) && !K.Structure.DeclaresBound)
    TryBound({"launch-bound", K.largestBlock(), 0, {}, ""}, K.largestBlock());
  return Attempts;
}

void occ::tryAmdAdvice(JobContext &P, StringRef Bitcode, TargetMachine &TM,
                       function_ref<bool(StringRef)> IsChosen) {
  LLVMContext Context;
  // This LLVM has just written these bytes.
  std::unique_ptr<Module> Whole =
      cantFail(parseBitcodeFile({Bitcode, ""}, Context));
  StringMap<const Function *> Here = kernelsBySymbol(*Whole);
  Trials Compiler(P, TM, *Whole);
  std::vector<Subject> Alone;
  forEachSubject(P, [&](const Kernel &K) {
    if (IsChosen && !(IsChosen(K.Symbol) && Here.contains(K.Symbol)))
      return;
    Subject S{K, attemptsFor(K)};
    if (!S.Attempts.empty() && Compiler.canStandAlone(K))
      Alone.push_back(std::move(S));
    else
      Compiler.run(S, Bitcode);
  });
  std::vector<StringRef> Symbols;
  Symbols.reserve(Alone.size());
  for (const Subject &S : Alone)
    Symbols.push_back(S.K.Symbol);
  if (!Symbols.empty())
    P.begin("a trial for advice");
  forEachSlice(Bitcode, *Whole, Symbols, [&](size_t I, StringRef Slice) {
    Compiler.run(Alone[I], Slice);
  });
}
