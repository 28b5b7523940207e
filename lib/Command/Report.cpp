// occ-remarks report: the kernels of any inputs, in any format.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral About =
    R"(Lists the kernels of records, LLVM IR, objects, archives, executables or
folders, worst occupancy first. The status is 1 if a kernel is over a budget.

  occ-remarks report build/
  occ-remarks report --profile=kernel_trace.csv --arch=MI250X solver
  occ-remarks report --min-occupancy=50 --max-spills=0 solver
  occ-remarks report --format=json -o baseline.json solver
)";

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
  CommonFlags R(Line, &OutputFormat::Report);
  Budget B;
  addBudgetFlags(Line, B);
  Expected<bool> Proceed = R.parse(Arguments);
  if (!Proceed)
    return Proceed.takeError();
  if (!*Proceed)
    return ExitFine;
  if (Line.Operands.empty() && !R.Inputs.Settings.Records.empty())
    Line.Operands.push_back(R.Inputs.Settings.Records);
  if (Line.Operands.empty() && R.Inputs.Profiles.empty())
    return Line.misuse("no input was given");

  R.checkRoomToExplain(Explains::InReports);
  std::vector<Kernel> Kernels = R.load(Line.Operands);
  if (Kernels.empty())
    return R.finish("", {});
  std::vector<Finding> Findings = B.check(Kernels);

  std::string Text;
  raw_string_ostream OS(Text);
  ViewOptions How = R.viewOptions();
  How.HasBudget = !B.empty();
  How.Inputs = Line.Operands.empty() ? ArrayRef(R.Inputs.Profiles.front().Path)
                                     : ArrayRef(Line.Operands);
  R.Format->Report(OS, Kernels, Findings, How);
  return R.finish(Text, Findings);
}
