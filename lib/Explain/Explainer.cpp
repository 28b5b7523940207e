#include "Explain/Explainer.h"
#include "Source/CompilerCode.h"
#include "Source/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

void Explainer::function(const MachineFunction &MF) {
  if (Functions.empty())
    Notes.noteUserFolders(*MF.getFunction().getParent());
  Functions[&MF.getFunction()] = {measurePressure(MF, Notes),
                                  describeFrame(MF, Notes)};
}

static std::string calleeName(const GlobalValue &F) {
  StringRef Symbol = symbolOf(F);
  if (isOpenMPDevice(*F.getParent()) && isOutlinedBody(Symbol))
    return "the outlined loop body";
  Symbol.consume_front("__clang_ocl_kern_imp_");
  return readableName(Symbol);
}

/// Accounts for the registers that a kernel has beyond the live ones.
static std::string restOf(const FunctionPressure &P, const Resources &R,
                          bool HasCalls) {
  uint64_t Allocated = *R.VGPRs;
  bool HasUnknownCalls = R.DynamicStack.value_or(false);
  uint64_t Left = Allocated - std::min<uint64_t>(Allocated, P.Peak.Live);
  std::vector<std::string> Parts;
  auto Take = [&](uint64_t Registers, StringRef Cause) {
    Registers = std::min(Registers, Left);
    Left -= Registers;
    if (Registers)
      Parts.push_back((Twine(Registers) + " for " + Cause).str());
  };
  Take(P.ForSGPRSpills, "spilled SGPRs");
  uint64_t Beyond = Allocated - std::min<uint64_t>(Allocated, P.Extent);
  // On gfx908 the AGPRs have a register file of their own, and they alone can
  // set the kernel's count.
  if (R.AGPRs == Allocated)
    Take(std::exchange(Beyond, 0), "AGPRs");
  if (HasUnknownCalls)
    Take(Beyond, "a call through a pointer or to another file, which is "
                 "charged as the module's largest function");
  if (HasCalls || HasUnknownCalls)
    Take(P.Untouched + (HasUnknownCalls ? 0 : Beyond),
         "the calling convention");
  Take(Left, "alignment and gaps between values");
  return join(Parts, ", ");
}

void Explainer::explainRegisters(ArrayRef<const GlobalValue *> Reached,
                                 const Kernel &K, Explanation &E) {
  // The function that needs most registers sets the kernel's count.
  const GlobalValue *Setter = nullptr;
  const FunctionPressure *Most = nullptr;
  unsigned Compiled = 0;
  for (const GlobalValue *F : Reached) {
    auto Found = Functions.find(F);
    if (Found == Functions.end())
      continue;
    ++Compiled;
    const FunctionPressure &P = Found->second.Pressure;
    if (!Most || std::tie(P.Extent, P.Peak.Live) >
                     std::tie(Most->Extent, Most->Peak.Live)) {
      Most = &P;
      Setter = F;
    }
  }
  if (!Most)
    return;
  E.Peak = Most->Peak;
  E.Lines = Most->Lines;
  E.Unattributed = Most->Unattributed;
  if (Setter != Reached.front())
    E.Peak->Function = calleeName(*Setter);
  if (K.Resources.VGPRs)
    E.Peak->Rest = restOf(*Most, K.Resources, Compiled > 1);
}

/// Sorts \p Parts, joins those that are alike, and makes them add up to
/// \p Total, with a part of kind \p Rest.
static std::vector<MemoryPart> addingUp(std::vector<MemoryPart> Parts,
                                        uint64_t Total, StringRef Rest) {
  auto Larger = [](const MemoryPart &A, const MemoryPart &B) {
    return A.Bytes > B.Bytes;
  };
  stable_sort(Parts, Larger);
  Parts.push_back({Rest.str(), "", {}, 0});
  std::vector<MemoryPart> Result;
  for (MemoryPart &Part : Parts) {
    if (&Part == &Parts.back())
      Part.Bytes = Total;
    // A part that does not fit is one that ptxas has optimized away.
    if (Part.Bytes == 0 || Part.Bytes > Total)
      continue;
    Total -= Part.Bytes;
    auto Same = find_if(Result, [&](const MemoryPart &Other) {
      return std::tie(Other.Kind, Other.Name, Other.Where) ==
             std::tie(Part.Kind, Part.Name, Part.Where);
    });
    if (Same == Result.end())
      Result.push_back(Part);
    else
      Same->Bytes += Part.Bytes;
  }
  stable_sort(Result, Larger);
  return Result;
}

void Explainer::explainScratch(const Function &Entry, const Kernel &K,
                               ReferenceGraph &Graph, Explanation &E) {
  // The kernel's scratch is that of its deepest chain of calls.
  struct Chain {
    uint64_t Bytes = 0;
    std::vector<MemoryPart> Parts;
  };
  DenseMap<const GlobalValue *, Chain> Deepest;
  std::function<Chain(const GlobalValue *)> From = [&](const GlobalValue *F) {
    auto Facts = Functions.find(F);
    if (Facts == Functions.end() || !Deepest.try_emplace(F).second)
      return Deepest.lookup(F);
    Chain Best;
    for (const GlobalValue *Callee : Graph.referencesOf(*F).getArrayRef().vec())
      if (Chain Below = From(Callee); Below.Bytes > Best.Bytes)
        Best = std::move(Below);
    Best.Bytes += Facts->second.Frame.Bytes;
    append_range(Best.Parts, Facts->second.Frame.Parts);
    return Deepest[F] = Best;
  };
  // ptxas adds its spills after LLVM has run. They take the part of the stack
  // that the variables do not explain.
  const Resources &R = K.Resources;
  bool PtxasSpills =
      R.SpillStoreBytes.value_or(0) + R.CalleeSpillStoreBytes.value_or(0);
  E.Scratch = addingUp(From(&Entry).Parts, R.ScratchBytes.value_or(0),
                       PtxasSpills ? "spills" : "frames");
}

Explanation Explainer::explainKernel(const Function &F, const Kernel &K,
                                     ReferenceGraph &Graph) {
  Explanation E;
  std::vector<const GlobalValue *> Reached = Graph.reachedFrom(F);
  explainRegisters(Reached, K, E);
  explainScratch(F, K, Graph, E);
  for (const GlobalValue *Callee : Reached)
    if (auto Facts = Functions.find(Callee); Facts != Functions.end())
      for (SpillSite Site : Facts->second.Frame.Spills) {
        if (Callee != &F)
          Site.Function = calleeName(*Callee);
        E.Spills.push_back(std::move(Site));
      }
  stable_sort(E.Spills, [](const SpillSite &A, const SpillSite &B) {
    return std::pair(A.LoopDepth, A.Stores + A.Loads) >
           std::pair(B.LoopDepth, B.Stores + B.Loads);
  });
  E.Calls = Notes.CostlyCalls.lookup(K.Symbol);

  // nvlink adds the runtime's variables, which are not in this module.
  const Module &M = *F.getParent();
  auto Shared = Notes.SharedVariables.find(K.Symbol);
  if (Shared != Notes.SharedVariables.end())
    E.Shared =
        addingUp(Shared->second, K.Resources.SharedBytes.value_or(0),
                 isNvidia(M) && isOpenMPDevice(M) ? "runtime" : "padding");

  const DISubprogram *Subprogram = F.getSubprogram();
  // flang cannot compile optimized code for NVIDIA with either flag.
  if (!Subprogram && !(isNvidia(M) && K.Origin.Producer == Producer::Flang))
    E.Hints.emplace_back("add -g for the lines and variables behind these "
                         "numbers, or -gline-tables-only for the lines");
  return E;
}

FactList Explainer::explain(const Module &M, ArrayRef<Kernel> Kernels) {
  Notes.noteCostlyCalls(M);
  Notes.noteSharedVariables(M);
  StringMap<const Function *> BySymbol = kernelsBySymbol(M);
  ReferenceGraph Graph;
  FactList Facts;
  for (const Kernel &K : Kernels)
    if (const Function *F = BySymbol.lookup(K.Symbol);
        F && K.Resources.vectorRegisters()) {
      Facts.push_back({Evidence::Explanation, K.Symbol});
      Facts.back().Explain = explainKernel(*F, K, Graph);
    }
  return Facts;
}
