#include "Publish.h"
#include "CodeGen/ModuleFacts.h"
#include "Diagnostics.h"
#include "LinkSources.h"
#include "PluginState.h"
#include "Source/Languages.h"
#include "Support/Files.h"
#include "Trial/Holder.h"
#include "Worker.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static void recordCompile(const Module &M, const std::string &Source,
                          StringRef Arch, ArrayRef<Kernel> Kernels,
                          const Settings &S) {
  PluginState &State = PluginState::get();
  const HostProcess &Host = State.host();
  // In opt and llc, only the input's own name tells saved Fortran modules
  // apart.
  RecordKey Key{Host.isFrontEnd() ? Source : M.getModuleIdentifier(),
                Host.Driver.output(), "compile"};
  BuildStep Step{absolutePath("."), Key.Source, Key.Output,
                 Host.Driver.words()};
  for (const std::string &Folder :
       concat<const std::string>(ArrayRef(S.Records), S.Launches))
    // In a host job, the device job has said why that folder is of no use.
    if (Error E = Folder.empty()
                      ? Error::success()
                      : writeRecordFile(Folder, Key, Arch, Kernels, Step))
      if (std::string Why = toString(std::move(E)); isAmd(M) || isNvidia(M))
        State.complain("no record: " + Why);
}

static AnalysisOptions optionsFor(const Module &M, const std::string &Source,
                                  const FactSet &Facts) {
  const HostProcess &Host = PluginState::get().host();
  AnalysisOptions How;
  How.Stated = Host.originOf(Source);
  if (Host.isFrontEnd() || isSourceFile(Source))
    How.Sources = {{Source}, Host.Driver.includeFolders(), ""};
  else if (isOpenMPDevice(M))
    How.Sources.Files = sourcesOfLink(
        Facts.Facts, Host.isLinker() ? Host.linkCommand() : Host.Own);
  How.Sources.Compiled = Source;
  // A temporary file can stand for any source of its name, in any folder.
  if (Host.isFrontEnd() && Host.originOf(Source).empty())
    for (const CompileCommand::Source &Named : Host.Driver.Sources)
      How.Sources.Files.push_back(Named.Path);
  return How;
}

void occ::publish(const Module &M, Parcel P, StringRef Problem,
                  const Settings &S, bool HandsOver) {
  PluginState &State = PluginState::get();
  const HostProcess &Host = State.host();
  std::string Source = Host.source(M.getSourceFileName());
  // The last fact about the chip has its features too, as in gfx90a:xnack+.
  P.Arch = processorOf(M);
  for (const KernelFacts &F : P.Found.Facts)
    if (F.From != Evidence::InputIR && !F.Target.Arch.empty())
      P.Arch = F.Target.Arch;
  if (!Problem.empty())
    State.complain((Source.empty() ? "" : Source + ": ") +
                   (P.Arch.empty() ? "" : "on " + P.Arch + ", ") + Problem);

  AnalysisOptions How = optionsFor(M, Source, P.Found);
  std::vector<Kernel> Kernels = analyzeOne(P.Found, S, How);
  bool IsLeft = HandsOver && !Kernels.empty() &&
                leaveWithHolder(workerPath(), Source, encodeParcel(P),
                                plainRemarks(Kernels, S));
  emitRemarks(M, Kernels, S, /*Prints=*/!IsLeft);
  if (Host.isLinker())
    State.Link.add(P.Found, How);
  else
    recordCompile(M, Source, P.Arch, Kernels, S);
}

void occ::publishInHostJob(const Module &Host, const Parcel &P,
                           const Settings &S) {
  std::string Source =
      PluginState::get().host().source(Host.getSourceFileName());
  std::vector<Kernel> Kernels =
      analyzeOne(P.Found, S, optionsFor(Host, Source, P.Found));
  emitRemarks(Host, Kernels, S);
  recordCompile(Host, Source, P.Arch, Kernels, S);
}

void occ::publishNothing(const Module &M) {
  PluginState &State = PluginState::get();
  const HostProcess &Host = State.host();
  if (Host.isLinker())
    State.Link.add({}, {});
  else if (const Settings &S = State.quietSettings();
           Host.isFrontEnd() && !(S.Records.empty() && S.Launches.empty()))
    recordCompile(M, Host.source(M.getSourceFileName()), Host.Own.chip(), {},
                  State.settings());
}
