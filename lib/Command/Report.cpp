// occ-remarks report: the kernels of any inputs, in any format.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"
#include "Command/Output.h"
#include "Command/Version.h"
#include "Record/RecordFormat.h"
#include "Views/Remark.h"
#include "Views/Views.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral About =
    R"(Lists the kernels of records, LLVM IR, objects, archives, executables or
folders, worst occupancy first. The status is 1 if a kernel is over a budget.

  occ-remarks report build/
  occ-remarks report --min-occupancy=50 --max-spills=0 solver
  occ-remarks report --format=json -o baseline.json solver
)";

static constexpr StringLiteral Formats[] = {
    "table", "remarks", "json", "csv", "markdown", "html", "sarif"};

static void addBudgetFlags(CommandLine &Line, Budget &B) {
  Line.section("Budgets");
  Line.add("--min-occupancy=PERCENT", "Fail below this occupancy",
           [&B](StringRef Value) {
             return parsePercent(Value).moveInto(B.MinOccupancy);
           });
  Line.add("--max-spills=N", "Fail above this many spills",
           [&B](StringRef Value) {
             return parseCount(Value).moveInto(B.MaxSpills);
           });
  Line.add("--max-scratch=BYTES", "Fail above this much scratch or stack",
           [&B](StringRef Value) {
             return parseSize(Value).moveInto(B.MaxScratch);
           });
  Line.add("--allow-unknown", "Only warn where a value is not known",
           B.AllowUnknown);
}

Expected<int> occ::reportCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("report", "[FLAGS] INPUT...", About);
  CommonFlags R(Line, Formats);
  Budget B;
  addBudgetFlags(Line, B);
  Expected<bool> Proceed = R.parse(Arguments);
  if (!Proceed)
    return Proceed.takeError();
  if (!*Proceed)
    return ExitFine;
  if (Line.Operands.empty() && !R.Inputs.Settings.Records.empty())
    Line.Operands.push_back(R.Inputs.Settings.Records);
  if (Line.Operands.empty())
    return Line.misuse("no input was given");

  std::vector<Kernel> Kernels = R.load(Line.Operands);
  if (Kernels.empty())
    return R.finish("", {});
  std::vector<Finding> Findings = B.check(Kernels);

  std::string Text;
  raw_string_ostream OS(Text);
  if (R.Format == "table")
    printTable(OS, Kernels, Findings, screenOf(R.Path));
  else if (R.Format == "json")
    writeRecord(OS, Kernels);
  else if (R.Format == "csv")
    printCsv(OS, Kernels);
  else if (R.Format == "markdown")
    printMarkdown(OS, Kernels, Findings);
  else if (R.Format == "html")
    printPage(OS, Kernels, Findings, R.Inputs.SourceRoot);
  else if (R.Format == "sarif")
    printSarif(OS, Findings, B.empty() ? ArrayRef(Kernels) : ArrayRef<Kernel>(),
               releaseVersion());
  else
    for (const Kernel &K : Kernels)
      OS << remarkLines(K);
  return R.finish(Text, Findings);
}
