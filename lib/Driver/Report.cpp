// occ-remarks report: the kernels of any inputs, in any format.

#include "Driver/CommandLine.h"
#include "Driver/Commands.h"
#include "Driver/Output.h"
#include "Model/RecordFormat.h"
#include "Report/Remark.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

Expected<int> occ::reportCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("report", "[FLAGS] INPUT...", "Lists kernels.\n");
  InputOptions Options;
  std::string Path = "-";
  bool AsJson = false;
  Line.add("--format=FORMAT", "remarks or json", [&](StringRef Value) {
    return parseChoice(Value, {"remarks", "json"}).moveInto(AsJson);
  });
  Line.add("-o, --output=FILE", "Write to FILE", Path);
  Line.addInputOptions(Options);
  Expected<bool> Proceed = Line.parse(Arguments);
  if (!Proceed)
    return Proceed.takeError();
  if (!*Proceed)
    return ExitFine;
  printMessages("warning", Line.Warnings);
  if (Line.Operands.empty())
    return Line.misuse("no input was given");

  LoadedKernels Loaded = loadKernels(Line.Operands, Options);
  printMessages("warning", Loaded.Warnings);
  if (Loaded.Kernels.empty() && Loaded.Errors.empty())
    return failure("no kernel was found in " + join(Line.Operands, ", "));
  if (Loaded.Kernels.empty())
    return failures(Loaded.Errors);

  std::string Text;
  raw_string_ostream OS(Text);
  if (AsJson)
    writeRecord(OS, Loaded.Kernels);
  else
    for (const Kernel &K : Loaded.Kernels)
      OS << remarkLines(K);
  if (Error E = joinErrors(failures(Loaded.Errors), writeOutput(Path, Text)))
    return E;
  return ExitFine;
}
