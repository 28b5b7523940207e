// occ-remarks report: the kernels of any inputs, in any format.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"
#include "Words/Phrases.h"
#include "Words/Ranking.h"
#include "Words/Remark.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral AboutReport =
    R"(Lists the kernels of records, LLVM IR, objects, archives, executables or
folders, worst occupancy first. The status is 1 if a kernel is over a budget.

  occ-remarks report build/
  occ-remarks report --profile=kernel_trace.csv --arch=MI250X solver
  occ-remarks report --min-occupancy=50 --max-spills=0 solver
  occ-remarks report --format=baseline -o baseline.json solver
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
  Line.add("--max-registers=N", "Fail above this many VGPRs or registers",
           [&B](StringRef Value) {
             return parseCount(Value).moveInto(B.MaxRegisters);
           });
  Line.add("--allow-unknown", "Only warn where a value is not known",
           B.AllowUnknown);
}

/// Moves the kernels to show to the front, and returns their count. Both parts
/// keep their order.
static size_t bringForward(std::vector<Kernel> &Kernels, bool OnlyProblems,
                           Count Top) {
  if (!OnlyProblems && !Top)
    return Kernels.size();
  std::vector<bool> IsShown(Kernels.size());
  size_t Shown = 0;
  for (const Kernel *K : worstFirst(Kernels))
    if (Shown != Top && (!OnlyProblems || hasProblem(*K))) {
      IsShown[K - Kernels.data()] = true;
      ++Shown;
    }
  for (size_t I = 0, Next = 0; I < Kernels.size(); ++I)
    if (IsShown[I] && Next++ != I)
      std::swap(Kernels[Next - 1], Kernels[I]);
  std::sort(Kernels.begin() + Shown, Kernels.end(), inSourceOrder);
  return Shown;
}

Expected<int> occ::reportCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("report", "[FLAGS] INPUT...", AboutReport);
  CommonFlags R(Line, &OutputFormat::Report);
  Count Top;
  Line.add("--top=N", "Show only the first N rows",
           [&](StringRef Value) { return parseCount(Value, 1).moveInto(Top); });
  Budget B;
  addBudgetFlags(Line, B);
  if (Error E = R.parse(Arguments))
    return E;
  if (Line.Operands.empty() && !R.Inputs.Settings.Records.empty())
    Line.Operands.push_back(R.Inputs.Settings.Records);
  if (Line.Operands.empty() && R.Inputs.Profiles.empty())
    return Line.misuse("no input was given");

  if (Top && R.Format->Name == "baseline")
    return Line.misuse(
        "a baseline must hold every kernel, so it cannot take --top");

  R.checkRoomToExplain(Explains::InReports);
  R.IsGate = !B.empty() || R.Format->Name == "baseline";
  std::vector<Kernel> Kernels = R.load(Line.Operands);
  if (Kernels.empty())
    return R.finish("", {});
  bool OnlyProblems = R.Inputs.Settings.OnlyProblems && !R.Format->IsRecord;
  size_t Shown = bringForward(Kernels, OnlyProblems, Top);
  // The budget also applies to the kernels that are not shown.
  std::vector<Finding> Findings = B.check(Kernels);

  // Unlike a std::string, a SmallString can grow in place, with no second copy.
  SmallString<0> Text;
  raw_svector_ostream OS(Text);
  View How = R.viewOptions();
  How.HasBudget = !B.empty();
  How.Inputs = Line.Operands.empty() ? ArrayRef(R.Inputs.Profiles.front().Path)
                                     : ArrayRef(Line.Operands);
  How.Summary =
      counted(Kernels.size(), "kernel") + " (" + basesText(Kernels) + ")";
  How.IsSelection = Shown < Kernels.size();
  if (How.IsSelection)
    How.Summary += "; " + selectionText(Shown, OnlyProblems, Shown == Top);
  How.Kernels = ArrayRef(Kernels).take_front(Shown);
  How.Findings = Findings;
  R.Format->Report(OS, How);
  return R.finish(Text, Findings);
}
