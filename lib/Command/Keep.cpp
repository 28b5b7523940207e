// occ-remarks keep: a compile that keeps its launches for a later report.

#include "Command/ChildProcess.h"
#include "Command/CommandLine.h"
#include "Command/Commands.h"
#include "Command/Output.h"
#include "Record/RecordsFolder.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral AboutKeep =
    R"(Runs a compiler that loads the plugin, with OCC_REMARKS_LAUNCHES=DIR. First it
removes what DIR has from the last such compile. That would be out of date if a
compiler cache now supplies the object.

  occ-remarks keep launches -- ccache clang++ -fpass-plugin=... -c k.hip
  occ-remarks report --launches=launches solver
)";

Expected<int> occ::keepCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("keep", "DIR -- COMPILER ARGUMENTS...", AboutKeep);
  if (Error E = Line.parse(Arguments, /*FlagsFirst=*/true))
    return E;
  ArrayRef<std::string> Words = Line.Operands;
  if (Words.size() < 3 || Words[1] != "--")
    return Line.misuse("a folder, '--' and a compiler are needed");
  const std::string &Folder = Words.front();
  Words = Words.drop_front(2);

  CompileCommand Command = CompileCommand::fromShell(Words);
  for (const CompileCommand::Source &S : Command.Sources)
    if (Error E =
            removeRecordFiles(Folder, {S.Path, Command.output(), "compile"}))
      printMessages("warning", Folder + ": " + toString(std::move(E)));
  setenv("OCC_REMARKS_LAUNCHES", Folder.c_str(), /*overwrite=*/1);
  return execute(Words);
}
