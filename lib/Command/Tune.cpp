// occ-remarks tune: the flags that do most for a whole program.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"
#include "Support/ProgressLine.h"
#include "Support/Text.h"
#include <mutex>

using namespace llvm;
using namespace occ;

static constexpr StringLiteral AboutTune =
    R"(Links a program's objects or IR with other flags. It prints the flags that raise
the occupancy, and each kernel before and after. It changes no file. It works on
AMD code that has yet to be linked: OpenMP, and HIP with -fgpu-rdc.

  occ-remarks tune build/
  occ-remarks tune --opt-level=3 *.o
)";

Expected<int> occ::tuneCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("tune", "[FLAGS] INPUT...", AboutTune);
  CommonFlags R(Line, &OutputFormat::Tuned);
  SearchOptions Options;
  Options.ForProgram = true;
  Options.Time = std::chrono::minutes(10);
  Line.add("--time=SECONDS", "Start no further trial after this (default: 600)",
           [&](StringRef Value) -> Error {
             Expected<uint64_t> Seconds = parseCount(Value);
             if (Seconds)
               Options.Time = std::chrono::seconds(*Seconds);
             return Seconds.takeError();
           });
  Line.add("--allow-spills", "Accept occupancy that is bought with new spills",
           Options.AllowsSpills);
  if (Error E = R.parse(Arguments))
    return E;
  if (Line.Operands.empty())
    return Line.misuse("no input was given");

  Settings &S = R.Inputs.Settings;
  cantFail(S.set("explain", "0"));
  Options.AllowsPromises = S.AllowsOversubscription;
  Options.IsWanted = [Asked = S](const Kernel &K) {
    return Asked.wants(KernelNames(K));
  };
  // A flag acts on every kernel, so the trials must leave none out.
  erase_if(S.Given, [](const Settings::Entry &E) {
    return E.Name == "filter" || E.Name == "exclude";
  });
  S.Filter = S.Exclude = {};

  TrialBuilder Build;
  std::mutex Lock;
  R.Inputs.OnlyIR = true;
  R.Inputs.AroundTrial = [&](Job J, const RunJob &Run) {
    J.Change.emplace();
    J.IsWholeProgram = true;
    JobResult Result = Run(J);
    std::lock_guard<std::mutex> Guard(Lock);
    if (J.Kind == JobKind::Compile && Result.Problem.empty())
      Build.addTrial(J, Run);
    return Result;
  };
  Build.Start = R.load(Line.Operands);
  if (Build.Start.empty())
    return R.finish("", {});
  if (none_of(Build.Start, Options.IsWanted))
    return failure("no kernel matches the filter");

  ProgressLine Progress(/*Wanted=*/true);
  Options.ForEach = [&](size_t Count, function_ref<void(size_t)> Work) {
    Progress.forEach("trying flags", Count, Work);
  };
  std::string Text;
  raw_string_ostream OS(Text);
  Tuning Found(Build, Options);
  View How = R.viewOptions();
  How.Tuned = &Found;
  R.Format->Tuned(OS, How);
  return R.finish(Text, {});
}
