#include "Worker/compile/Emitter.h"
#include "CodeGen/ModuleObserver.h"
#include "Explain/Explainer.h"
#include "Object/AmdCodeObject.h"
#include "Worker/candidates/Candidates.h"
#include "Worker/compile/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace occ;

Expected<FactList> Emitter::assemble(StringRef Ptx) {
  PtxOutline Outline = outlinePtx(Ptx, Arch);
  append_range(Facts, Outline.Kernels);
  DeviceOptions Options = P.J.Options;
  Options.PtxasLevel = "-O" + utostr(unsigned(TM.getOptLevel()));
  Options.DebugReplacesLevel = true;
  NvidiaBuild &Build = Nvidia.emplace(P, Arch, Options, Outline);
  Build.IsRelocatable = LinkFollows;
  Kept = {Ptx.str()};
  return Build.fromPtx(Ptx, Evidence::Trial);
}

Error Emitter::emit(Module &M, IRNotes &Notes) {
  const Settings &S = P.J.Settings;
  ModuleObserver Observer;
  std::optional<Explainer> Explaining;
  if (S.Explain) {
    Notes.noteSharedVariables(M);
    Explaining.emplace(Notes);
  }
  if (P.J.hasLimits() && isAmd(M))
    Kept.push_back(writeBitcode(M));
  Expected<std::string> Code =
      generateCode(P, M, TM, [&](const MachineFunction &MF) {
        Observer.function(MF);
        if (Explaining)
          Explaining->function(MF);
      });
  if (!Code)
    return Code.takeError();
  Expected<FactList> Totals =
      isAmd(M) ? readAmdCodeObject(*Code, Evidence::Trial) : assemble(*Code);
  if (!Totals)
    return Totals.takeError();
  append_range(Facts, *Totals);
  append_range(Facts, Observer.facts(M, LinkFollows));
  if (Explaining && Nvidia)
    append_range(Facts, Nvidia->explain(*Code, P.kernels(Facts)));
  if (Explaining)
    append_range(Facts, Explaining->explain(M, P.kernels(Facts)));
  return Error::success();
}

void Emitter::send(Choice IsChosen) {
  if (P.J.hasLimits()) {
    if (Nvidia)
      return assembleUnderLimits(P, StringRef(Kept.front()), *Nvidia, IsChosen);
    for (const std::string &Bitcode : Kept)
      generateUnderLimits(P, Bitcode, TM, IsChosen);
    return;
  }
  FactList Chosen;
  copy_if(Facts, std::back_inserter(Chosen),
          [&](const KernelFacts &F) { return IsChosen(F.Symbol); });
  P.add(Chosen);
  if (Nvidia)
    P.fail(Nvidia->LinkProblem);
}
