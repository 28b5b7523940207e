#include "Sealing.h"
#include "Config/SourceDigests.h"
#include "PluginState.h"
#include "ProcessWords.h"
#include "Publish.h"
#include "Support/Files.h"
#include "Words/RecordWriter.h"

using namespace llvm;
using namespace occ;

/// The list is never destroyed, because it is read while the process exits.
static std::vector<ForeignLaunch> &otherLaunches() {
  static auto &Launches = *new std::vector<ForeignLaunch>;
  return Launches;
}

void occ::keepOtherLaunches(ArrayRef<HostLaunch> Launches) {
  for (const HostLaunch &L : Launches)
    if (L.IsForeign)
      otherLaunches().push_back({L.Kernel, L.Site});
}

static bool isSealed(const Record &R) {
  return !R.Step.Sources.empty() || !R.Step.OutputDigest.empty();
}

static void sealRecords() {
  PluginState &State = PluginState::get();
  const CompilerProcess &Compiler = State.compiler();
  std::string Output = Compiler.Own.output();
  std::vector<std::string> Asked = Compiler.Driver.possibleOutputs();
  // A driver that compiles in its own process names no output by itself.
  if (Output.empty() && Compiler.Own.Tool == Tool::Driver)
    for (const std::string &Path : Asked)
      if (timeOfFile(Path) > timeOfFile(Output))
        Output = Path;
  bool WroteOutput = !Compiler.Driver.links() && is_contained(Asked, Output);
  bool IsOffloadHost = isHostJobOfOffloadCompile();
  if (!Compiler.isFrontEnd() || !(WroteOutput || IsOffloadHost))
    return;

  std::string Source = Compiler.source("");
  if (Source.empty() && Compiler.Driver.Sources.size() == 1)
    Source = Compiler.Driver.Sources.front().Path;
  RecordKey Key = recordKeyOf(Source);
  for (const std::string &Folder : recordFolders(State.quietSettings())) {
    bool HasNew = false;
    forEachRecordOf(Folder, Key,
                    [&](const Record &R) { HasNew |= !isSealed(R); });
    // A later job of the same compile must leave the sealed records alone.
    if (!HasNew && IsOffloadHost)
      continue;
    // Seal this compile's records. Delete those that are sealed already: they
    // are from an earlier compile, for chips that were not rebuilt.
    consumeError(changeRecordFiles(Folder, Key, [&](Record &R) {
      if (isSealed(R))
        return false;
      R.Step.Sources = digestSources({Source}, Compiler.Driver);
      R.Step.OtherLaunches = otherLaunches();
      if (WroteOutput) {
        R.Step.Output = Output;
        R.Step.OutputDigest = digestOfFile(Output);
      }
      return true;
    }));
  }
}

void occ::sealRecordsAtExit() {
  if (recordFolders(PluginState::get().quietSettings()).empty())
    return;
  on_exit(
      [](int Status, void *) {
        if (Status == 0)
          sealRecords();
      },
      nullptr);
}
