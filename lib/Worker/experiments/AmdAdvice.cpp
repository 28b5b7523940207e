#include "Worker/experiments/AmdAdvice.h"
#include "Analysis/Causes.h"
#include "CodeGen/ModuleObserver.h"
#include "Hardware/Chips.h"
#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "Worker/experiments/Advice.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

/// Reads \p Bitcode again, with only the bodies that \p Entry's counts depend
/// on. It sets \p Key on the kernel, and on the callees that would inherit it:
/// those that nothing else can call.
static Expected<std::unique_ptr<Module>> isolate(StringRef Bitcode,
                                                 const Function &Entry,
                                                 StringRef Key, StringRef Value,
                                                 LLVMContext &Context) {
  ReferenceGraph Graph;
  SmallPtrSet<const GlobalValue *, 16> IsShared;
  for (const Function *Other : kernelsIn(*Entry.getParent()))
    if (Other != &Entry)
      for (const GlobalValue *Value : Graph.reachedFrom(*Other))
        IsShared.insert(Value);
  std::vector<const GlobalValue *> Reached = Graph.reachedFrom(Entry);
  SmallPtrSet<const GlobalValue *, 16> IsReached(Reached.begin(),
                                                 Reached.end());
  // Such a call is charged for the largest function that any kernel keeps
  // alive.
  bool CallsPointer = any_of(Reached, [](const GlobalValue *Global) {
    return isa<Function>(Global) && hasIndirectCall(*cast<Function>(Global));
  });
  auto M = getLazyBitcodeModule({Bitcode, ""}, Context);
  if (!M)
    return M;
  for (const Function &Original : *Entry.getParent()) {
    Function *F = (*M)->getFunction(Original.getName());
    if (!F || Original.isDeclaration())
      continue;
    if (&Original == &Entry ||
        (IsReached.contains(&Original) && Original.hasLocalLinkage() &&
         !IsShared.contains(&Original) && !Original.hasAddressTaken())) {
      // LLVM derived this attribute from the old limit, so it must go.
      F->removeFnAttr("amdgpu-waves-per-eu");
      F->addFnAttr(Key, Value);
    } else if (!IsReached.contains(&Original) && !CallsPointer &&
               none_of(Original.users(), IsaPred<GlobalAlias>)) {
      F->deleteBody();
      F->setComdat(nullptr);
    }
  }
  if (Error E = (*M)->materializeAll())
    return E;
  return M;
}

/// Generates code for one kernel of \p Whole, with another attribute.
static Expected<FactList> compileWith(JobContext &P, StringRef Bitcode,
                                      const Module &Whole, TargetMachine &TM,
                                      const Kernel &K, StringRef Key,
                                      StringRef Value) {
  P.begin("a trial for advice");
  P.tell(("# " + K.Name + " again, with " + Key + "=" + Value).str());
  const Function *Entry = Whole.getFunction(K.Symbol);
  if (!Entry)
    return failure("the kernel is not in the saved IR");
  LLVMContext Context;
  auto M = isolate(Bitcode, *Entry, Key, Value, Context);
  if (!M)
    return M.takeError();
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

void occ::tryAmdAdvice(JobContext &P, StringRef Bitcode, TargetMachine &TM,
                       function_ref<bool(StringRef)> IsChosen) {
  LLVMContext Context;
  // This LLVM has just written these bytes.
  std::unique_ptr<Module> Whole =
      cantFail(parseBitcodeFile({Bitcode, ""}, Context));
  StringMap<const Function *> Here = kernelsBySymbol(*Whole);
  forEachSubject(P, [&](const Kernel &K) {
    if (IsChosen && !(IsChosen(K.Symbol) && Here.contains(K.Symbol)))
      return;
    auto TryBound = [&](TriedAdvice Advice, unsigned Threads) {
      Advice.How = askForBound(K.Origin, Threads);
      sendAdvice(P, K, Advice,
                 compileWith(P, Bitcode, *Whole, TM, K,
                             "amdgpu-flat-work-group-size",
                             "1," + utostr(Threads)),
                 Threads);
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
        sendAdvice(P, K, Advice,
                   compileWith(P, Bitcode, *Whole, TM, K, "amdgpu-waves-per-eu",
                               utostr(PerSimd)),
                   K.Launch.BlockSize);
    }
    if (hasScratchAtTheCap(K) && !K.Structure.DeclaresBound)
      TryBound({"launch-bound", K.largestBlock(), 0, {}, ""}, K.largestBlock());
  });
}
