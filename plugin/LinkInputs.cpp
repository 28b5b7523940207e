#include "LinkInputs.h"
#include "PluginState.h"
#include "Worker.h"
#include <set>

using namespace llvm;
using namespace occ;

static HostSideOfLink readHostSide() {
  PluginState &State = PluginState::get();
  std::vector<CompileCommand> Commands = State.compiler().linkCommands();
  // Look at every command above the linker. If the user's command also
  // compiles, only the commands that it starts name the objects.
  std::set<std::string> Paths;
  for (const CompileCommand &Command : drop_begin(Commands))
    for (std::string &Path : Command.linkInputs())
      Paths.insert(std::move(Path));
  Job J;
  J.Kind = JobKind::FindLaunches;
  J.InLink = true;
  J.Settings = State.quietSettings();
  for (const std::string &Path : Paths)
    J.Inputs.push_back({Path, ""});
  HostSideOfLink Found;
  JobResult Result = Paths.empty() ? JobResult(J) : runInWorker(J);
  if (!Result.Problem.empty())
    return Found;
  std::vector<std::string> Named = Commands.back().linkInputs();
  for (auto [Launches, Facts] : zip_equal(Result.Launches, Result.Facts)) {
    append_range(Found.Launches, Launches);
    copy_if(Facts.usedObjects(), std::back_inserter(Found.Objects),
            [&](const FileDigest &Object) {
              return is_contained(Named, Object.Path);
            });
  }
  return Found;
}

const HostSideOfLink &occ::hostSideOfLink() {
  static const HostSideOfLink &Found = *new HostSideOfLink(readHostSide());
  return Found;
}
