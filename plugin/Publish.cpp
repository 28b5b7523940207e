#include "Publish.h"
#include "CodeGen/ModuleFacts.h"
#include "Diagnostics.h"
#include "LinkSources.h"
#include "PluginState.h"
#include "Source/Languages.h"
#include "Support/Files.h"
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
  if (Error E = writeRecordFile(S.Records, Key, Arch, Kernels, Step))
    State.complain("no record: " + toString(std::move(E)));
}

void occ::publish(const Module &M, const FactSet &Facts, StringRef Problem,
                  const Settings &S) {
  PluginState &State = PluginState::get();
  const HostProcess &Host = State.host();
  std::string Source = Host.source(M.getSourceFileName());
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

  // The last fact about the chip has its features too, as in gfx90a:xnack+.
  std::string Arch = processorOf(M);
  for (const KernelFacts &F : Facts.Facts)
    if (F.From != Evidence::InputIR && !F.Target.Arch.empty())
      Arch = F.Target.Arch;
  if (!Problem.empty())
    State.complain((Source.empty() ? "" : Source + ": ") +
                   (Arch.empty() ? "" : "on " + Arch + ", ") + Problem);

  std::vector<Kernel> Kernels = analyzeOne(Facts, S, How);
  emitRemarks(M, Kernels, S.Quiet);
  if (Host.isLinker())
    State.Link.add(Facts, How);
  else if (!S.Records.empty())
    recordCompile(M, Source, Arch, Kernels, S);
}

void occ::publishNothing(const Module &M) {
  PluginState &State = PluginState::get();
  const HostProcess &Host = State.host();
  if (Host.isLinker())
    State.Link.add({}, {});
  else if (Host.isFrontEnd() && !State.quietSettings().Records.empty())
    recordCompile(M, Host.source(M.getSourceFileName()), Host.Own.chip(), {},
                  State.settings());
}
