#include "HostJob.h"
#include "Config/JobFlags.h"
#include "EmbeddedCode.h"
#include "Launch/LaunchPlaces.h"
#include "PluginState.h"
#include "ProcessWords.h"
#include "Publish.h"
#include "Trial/Holder.h"
#include "Worker.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

bool occ::isHostJobOfOffloadCompile() {
  JobFlags Flags;
  forEachWordOf("self", [&](const char *Word) { Flags.note(Word); });
  return Flags.isHostJobOfOffloadCompile();
}

static void tryAdvice(Parcel &P, const FactList &Launches, StringRef Source) {
  std::optional<Job> J = decodeJob(P.AdviceJob);
  if (!J)
    return;
  append_range(J->Known, Launches);
  JobResult Result = runInWorker(*J);
  if (!Result.Problem.empty())
    PluginState::get().complain(Source + ": on " + P.Arch + ", " +
                                Result.Problem);
  copy_if(Result.Facts.front().Facts, std::back_inserter(P.Found.Facts),
          [](const KernelFacts &F) { return F.From == Evidence::Advice; });
}

void occ::reportFromHostJob(const Module &Optimized,
                            std::vector<HostLaunch> AsWritten) {
  PluginState &State = PluginState::get();
  std::string Source = State.host().source(Optimized.getSourceFileName());
  std::optional<std::vector<HostLaunch>> Launches;
  collectFromHolders(Source, [&](StringRef Bytes) {
    std::optional<Parcel> P = decodeParcel(Bytes);
    if (!P)
      return;
    if (!Launches)
      Launches =
          placeLaunches(findLaunches(Optimized), std::move(AsWritten),
                        {{Source}, State.host().Driver.includeFolders(), ""});
    FactList More = factsOfLaunches(*Launches, P->Found.Facts);
    P->Found.add(More);
    tryAdvice(*P, More, Source);
    takeEmbeddedCode(Optimized, *P);
    // The device job has complained of any bad setting.
    publishInHostJob(Optimized, *P, State.quietSettings());
  });
}
