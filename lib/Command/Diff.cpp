// occ-remarks diff: what changed between two builds.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"
#include "Command/Output.h"
#include "Compare/LikeLaunches.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral AboutDiff =
    R"(Compares two builds. Each side is anything that report takes; a baseline is the
output of report --format=baseline. The status is 1 for lower occupancy, more
spills or more scratch.

  occ-remarks diff baseline.json build/solver
  occ-remarks diff --format=markdown --fail-on=removed old/ new/

CHECKS is a list of occupancy, spills, sgpr-spills, scratch, registers, shared,
new, removed, improved.
)";

static Error setChecks(StringRef List, bool Fails, DiffPolicy &Policy) {
  for (StringRef Name : split(List, ',')) {
    Expected<unsigned> Which = parseChoice(Name.trim(), CheckKeys);
    if (!Which)
      return Which.takeError();
    Policy.FailsOn[*Which] = Fails;
    if (Check(*Which) == Check::Spills)
      Policy.FailsOn[unsigned(Check::SGPRSpills)] = Fails;
  }
  return Error::success();
}

static void addPolicyFlags(CommandLine &Line, DiffPolicy &P) {
  Line.section("What fails");
  Line.add("--fail-on=CHECKS", "Fail on these too",
           [&P](StringRef Value) { return setChecks(Value, true, P); });
  Line.add("--ignore=CHECKS", "Do not fail on these",
           [&P](StringRef Value) { return setChecks(Value, false, P); });
  Line.add("--occupancy-tolerance=POINTS",
           "Allow this many percentage points less", [&P](StringRef Value) {
             return parsePercent(Value).moveInto(P.OccupancyTolerance);
           });
  Line.add("--spill-tolerance=N", "Allow this many more spills",
           [&P](StringRef Value) {
             return parseCount(Value).moveInto(P.SpillTolerance);
           });
  Line.add("--scratch-tolerance=BYTES", "Allow this much more scratch or stack",
           [&P](StringRef Value) {
             return parseSize(Value).moveInto(P.ScratchTolerance);
           });
  Line.add("--register-tolerance=N", "Fail on more than N more registers",
           [&P](StringRef Value) {
             P.FailsOn[unsigned(Check::Registers)] = true;
             return parseCount(Value).moveInto(P.RegisterTolerance);
           });
  Line.add("--allow-unknown", "Only warn if an occupancy is no longer known",
           P.AllowUnknown);
}

Expected<int> occ::diffCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("diff", "[FLAGS] OLD NEW...", AboutDiff);
  CommonFlags R(Line, &OutputFormat::Comparison);
  bool All = false;
  Line.add("--all", "List unchanged kernels too", All);
  DiffPolicy Policy;
  addPolicyFlags(Line, Policy);
  if (Error E = R.parse(Arguments))
    return E;
  if (Line.Operands.size() == 1 && !R.Inputs.Settings.Records.empty())
    Line.Operands.push_back(R.Inputs.Settings.Records);
  if (Line.Operands.size() < 2)
    return Line.misuse("both OLD and NEW are needed");

  R.checkRoomToExplain(Explains::Always);
  ArrayRef<std::string> Paths = Line.Operands;
  R.IsGate = true;
  R.Inputs.IsBaseline = true;
  std::vector<Kernel> Old = R.load(Paths.take_front(), Paths.drop_front());
  R.Inputs.IsBaseline = false;
  std::vector<Kernel> New = R.load(Paths.drop_front(), Paths.take_front());
  if (Old.empty() || New.empty())
    return R.finish("", {});
  size_t Lent = shareLaunches(Old, New);
  Diff D = compare(Old, New, Policy);
  if (Lent)
    D.Notes.push_back("the launch is known on one side only, and is taken to "
                      "be the same on the other (" +
                      counted(Lent, "kernel") + ")");
  std::vector<Finding> Findings = D.findings();

  std::string Text;
  raw_string_ostream OS(Text);
  View How = R.viewOptions();
  How.All = All;
  How.Inputs = Paths;
  How.Comparison = &D;
  How.Findings = Findings;
  R.Format->Comparison(OS, How);
  if (!R.Format->HoldsNotes || R.Path != "-" || R.Inputs.Settings.Quiet)
    printMessages("note", D.Notes);
  return R.finish(Text, Findings);
}
