#include "HostJob.h"
#include "EmbeddedCode.h"
#include "HandOver.h"
#include "Launch/LaunchPlaces.h"
#include "PluginState.h"
#include "Publish.h"
#include "Sealing.h"
#include "Trial/Holder.h"
#include "Worker.h"
#include "llvm/IR/Module.h"
#include <cstdlib>

using namespace llvm;
using namespace occ;

/// Runs the parcel's advice job, if it has one. Returns the problem, or "".
static std::string tryAdvice(Parcel &P, const FactList &Launches) {
  std::optional<Job> J = decodeJob(P.AdviceJob);
  if (!J)
    return "";
  append_range(J->Known, Launches);
  JobResult Result = runInWorker(*J);
  copy_if(Result.Facts.front().Facts, std::back_inserter(P.Found.Facts),
          [](const KernelFacts &F) { return F.From == Evidence::Advice; });
  return Result.Problem;
}

/// Adds the facts of the parcel's trial, if any. Returns the problem, or "".
static std::string finishTrial(Parcel &P, const ProcessResult *Earlier,
                               const Module *Host) {
  std::optional<Job> J = decodeJob(P.TrialJob);
  if (!J)
    return "";
  if (P.AwaitsCubin && Host)
    if (std::optional<std::string> Problem = takeEmbeddedCubin(*Host, *J, P))
      return *Problem;
  JobResult Result = runInWorker(*J, Earlier);
  P.Found.add(Result.Facts.front().Facts);
  append_range(P.Found.Doubts, Result.Facts.front().Doubts);
  return Result.Problem;
}

/// Publishes each parcel that is held under \p Label. \p Complete adds the
/// facts that only \p Host shows, and returns a problem or "".
static void reportHeld(StringRef Label, const Module *Host,
                       function_ref<std::string(Parcel &)> Complete = nullptr) {
  auto Report = [&](StringRef Bytes, const ProcessResult *Earlier) {
    std::optional<Parcel> P = decodeParcel(Bytes);
    if (!P)
      return;
    std::string Problem = finishTrial(*P, Earlier, Host);
    if (std::string Later = Complete ? Complete(*P) : ""; Problem.empty())
      Problem = Later;
    // Take the settings quietly: the device job has complained of any bad one.
    publishInHostJob(Host, std::move(*P), Problem,
                     PluginState::get().quietSettings());
  };
  if (!collectFromHolders(Label, Report))
    PluginState::get().complain(PluginState::get().compiler().source("") +
                                ": remarks were lost, because " + HolderName +
                                " was killed");
}

void occ::reportFromHostJob(const Module &Optimized,
                            std::vector<HostLaunch> AsWritten) {
  const CompilerProcess &Compiler = PluginState::get().compiler();
  std::string Source = Compiler.source(Optimized.getSourceFileName());
  std::vector<HostLaunch> Launches =
      placeLaunches(findLaunches(Optimized), std::move(AsWritten),
                    {{Source}, Compiler.Driver.includeFolders(), ""});
  keepOtherLaunches(Launches);
  reportHeld(Source, &Optimized, [&](Parcel &P) {
    FactList More = factsOfLaunches(Launches, P.Found.Facts);
    P.Found.add(More);
    std::string Problem = tryAdvice(P, More);
    takeEmbeddedCode(Optimized, P);
    return Problem;
  });
}

void occ::reportAtEndOfHostJob() {
  on_exit(
      [](int Status, void *) {
        reportHeld(ForEndOfCompile, nullptr);
        // If the job failed early, HIP's or CUDA's parcels are still held.
        if (Status != 0)
          reportHeld(PluginState::get().compiler().source(""), nullptr);
      },
      nullptr);
}
