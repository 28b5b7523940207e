// Generates an AMD kernel's code again, under a limit that a candidate sets.

#include "CodeGen/ModuleFacts.h"
#include "CodeGen/ModuleObserver.h"
#include "Object/AmdCodeObject.h"
#include "Source/Names.h"
#include "Worker/candidates/Candidates.h"
#include "Worker/candidates/KernelSlices.h"
#include "Worker/compile/Backend.h"
#include "Worker/compile/Prune.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

namespace {
class Generator {
  JobContext &P;
  TargetMachine &TM;
  const Module &Whole;
  ReferenceGraph Graph;
  /// How many kernels reach each global.
  DenseMap<const GlobalValue *, unsigned> Users;

  /// Sets the limit's attribute on the kernel, and on the callees that would
  /// inherit it, which are the functions that only this kernel can call.
  void apply(const KernelLimit &Limit, Module &Copy) {
    const Function &Entry = *Whole.getFunction(Limit.Symbol);
    for (const GlobalValue *Value : Graph.reachedFrom(Entry))
      if (const auto *Original = dyn_cast<Function>(Value);
          Original && !Original->isDeclaration() &&
          (Original == &Entry ||
           (Original->hasLocalLinkage() && Users[Original] == 1 &&
            !Original->hasAddressTaken())))
        if (Function *F = Copy.getFunction(Original->getName())) {
          // LLVM derived this attribute from the old limit, so it must go.
          F->removeFnAttr("amdgpu-waves-per-eu");
          F->addFnAttr(Limit.Name, Limit.Value);
        }
  }

  Expected<FactList> generate(const KernelLimit &Limit, StringRef Bitcode) {
    P.begin("a trial for advice");
    P.tell("# " + readableName(Limit.Symbol) + " again, with " + Limit.Name +
           "=" + Limit.Value);
    LLVMContext Context;
    auto M = parseBitcodeFile({Bitcode, ""}, Context);
    if (!M)
      return M.takeError();
    apply(Limit, **M);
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
  Generator(JobContext &P, TargetMachine &TM, const Module &Whole)
      : P(P), TM(TM), Whole(Whole) {
    for (const Function *Entry : kernelsIn(Whole))
      for (const GlobalValue *Value : Graph.reachedFrom(*Entry))
        ++Users[Value];
  }

  /// A kernel that calls through a pointer needs the whole module, because LLVM
  /// charges that call for the largest function that any kernel keeps alive.
  bool needsWholeModule(const Function &Entry) {
    return any_of(Graph.reachedFrom(Entry), callsThroughPointer);
  }

  /// \p Bitcode must hold all the code that the kernel's counts depend on.
  void run(const KernelLimit &Limit, StringRef Bitcode) {
    P.addOrBlame(Limit.Symbol, generate(Limit, Bitcode));
  }
};
} // namespace

void occ::generateUnderLimits(JobContext &P, StringRef Bitcode,
                              TargetMachine &TM,
                              function_ref<bool(StringRef)> IsChosen) {
  LLVMContext Context;
  // This LLVM has just written these bytes, so they are valid.
  std::unique_ptr<Module> Whole =
      cantFail(parseBitcodeFile({Bitcode, ""}, Context));
  Generator Code(P, TM, *Whole);
  std::vector<const KernelLimit *> Alone;
  std::vector<StringRef> Symbols;
  for (const KernelLimit &Limit : P.J.Change->Limits) {
    const Function *Entry = Whole->getFunction(Limit.Symbol);
    if (!Entry || Entry->isDeclaration() || !IsChosen(Limit.Symbol))
      continue;
    if (Code.needsWholeModule(*Entry)) {
      Code.run(Limit, Bitcode);
    } else {
      Alone.push_back(&Limit);
      Symbols.push_back(Limit.Symbol);
    }
  }
  forEachSlice(Bitcode, *Whole, Symbols,
               [&](size_t I, StringRef Slice) { Code.run(*Alone[I], Slice); });
}
