#include "HandOver.h"
#include "CodeGen/ModuleFacts.h"
#include "Diagnostics.h"
#include "PluginState.h"
#include "Publish.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Trial/Holder.h"
#include "Worker.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

/// Whether the device job needs the trial's result itself. Explain needs this
/// job's code generator. Optimization records need this job's module, and so
/// does -Rpass-analysis, unless the remark can go to the host's module.
static bool isNeededNow(const Module &M, const Settings &S,
                        bool ForHostModule) {
  LLVMContext &Context = M.getContext();
  return S.Explain || Context.getLLVMRemarkStreamer() ||
         (!ForHostModule &&
          Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(PassName));
}

/// Whether \p Trial would only repeat the driver's next step.
static bool repeatsPtxas(const Job &Trial) {
  return Trial.Kind == JobKind::Ptx && Trial.PtxasFollows && !Trial.Link &&
         Trial.Settings.Ptxas.empty() && Trial.Settings.PtxasFlags.empty() &&
         !Trial.Settings.Verbose;
}

bool occ::handOverTrial(const Module &M, const FactSet &Found,
                        const Job &Trial) {
  const CompilerProcess &Compiler = PluginState::get().compiler();
  bool ForHostModule = Compiler.Own.isCudaDeviceJob();
  if (isNeededNow(M, Trial.Settings, ForHostModule) ||
      !Compiler.isFollowedByOwnHostJob(isAmd(M)))
    return false;

  Parcel P;
  P.Found = Found;
  P.Source = Compiler.source(M.getSourceFileName());
  P.Arch = processorOf(M);
  P.TrialJob = encodeJob(Trial);
  P.AwaitsCubin = ForHostModule && repeatsPtxas(Trial);
  P.Described = describeKernels(M);
  constexpr StringLiteral Why =
      "the compile ended before its last job had taken the kernels' numbers";
  StringRef Ptx = Trial.Kind == JobKind::Ptx ? Trial.Inputs.front().Bytes : "";
  std::string Otherwise =
      ownPrefix().str() +
      printable(P.Source + ": on " + P.Arch + ", " + Why.str()) + "\n" +
      recordAsUnknown(P, Why, Ptx, Trial.Settings);
  return leaveWithHolder(holderPath(),
                         {ForHostModule ? StringRef(P.Source) : ForEndOfCompile,
                          encodeParcel(P), Otherwise,
                          P.AwaitsCubin ? StringRef() : StringRef(P.TrialJob)});
}
