// occ-remarks tune: the flags that do most for a whole program.

#include "Command/Commands.h"
#include "Command/CommonFlags.h"
#include "Experiments/Tuner.h"
#include "Support/Text.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral About =
    R"(Links a program's objects or IR with other flags. It prints the flags that raise
the occupancy, and each kernel before and after. It changes no file. It works on
AMD code that has yet to be linked: OpenMP, and HIP with -fgpu-rdc.

  occ-remarks tune build/
  occ-remarks tune --opt-level=3 *.o
)";

Expected<int> occ::tuneCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("tune", "[FLAGS] INPUT...", About);
  CommonFlags R(Line, &OutputFormat::Tuned);
  TuneOptions Options;
  Line.add("--time=SECONDS", "Start no further trial after this (default: 600)",
           [&](StringRef Value) -> Error {
             Expected<uint64_t> Seconds = parseCount(Value);
             if (Seconds)
               Options.Time = std::chrono::seconds(*Seconds);
             return Seconds.takeError();
           });
  Line.add("--allow-spills", "Accept occupancy that is bought with new spills",
           Options.AllowSpills);
  Expected<bool> Proceed = R.parse(Arguments);
  if (!Proceed)
    return Proceed.takeError();
  if (!*Proceed)
    return ExitFine;
  if (Line.Operands.empty())
    return Line.misuse("no input was given");
  if (is_contained(Line.Operands, "-"))
    return Line.misuse(
        "tune reads its inputs many times, so it cannot take standard input");

  cantFail(R.Inputs.Settings.set("explain", "0"));
  R.Inputs.Trying.emplace();
  // A flag acts on every kernel, so the trials must leave none out.
  Settings &S = R.Inputs.Settings;
  Options.AllowsOversubscription = S.AllowsOversubscription;
  Options.Counts = [Asked = S](const Kernel &K) {
    return Asked.wants(KernelNames(K, K.Origin));
  };
  erase_if(S.Given, [](const Settings::Entry &E) {
    return E.Name == "filter" || E.Name == "exclude";
  });
  S.Filter = S.Exclude = {};
  const InputOptions Given = R.Inputs;
  // Only the program as it is may complain. A failed experiment is just no
  // cure.
  auto Measure = [&](const Variation &C) {
    if (C.empty())
      return R.load(Line.Operands);
    InputOptions Changed = Given;
    Changed.Trying = C;
    return loadKernels(Line.Operands, Changed).Kernels;
  };
  Tuning Found = tune(Measure, Options, ProgressLine(/*Wanted=*/true));

  if (!Found.Before.empty() && none_of(Found.Before, Options.Counts))
    return failure("no kernel matches the filter");

  std::string Text;
  raw_string_ostream OS(Text);
  if (!Found.Before.empty())
    R.Format->Tuned(OS, Found, R.viewOptions());
  return R.finish(Text, {});
}
