#include "Worker/JobContext.h"
#include "Analysis/Analyze.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;
using namespace occ;

JobContext::JobContext(const Job &J, std::string Folder)
    : Folder(std::move(Folder)), Known(J.Known), J(J), Cache(J.Settings) {
  Unsent.Step = WorkerName;
  // Register the caller's kernels, but do not send their facts back.
  for (const KernelFacts &F : J.Known)
    InputsWith[F.Symbol] = {0};
}

void JobContext::repeat(StringRef Checkpoints) {
  if (writeAll(STDOUT_FILENO, Checkpoints))
    _exit(1);
}

void JobContext::send() {
  if (!Unsent.Facts.empty())
    append_range(Unsent.Facts.back().second.UsedObjects,
                 std::exchange(UsedObjects, {}));
  repeat(encodeCheckpoint(Unsent));
  // The transcript and the notice describe only this run, so are not cached.
  Unsent.Transcript.clear();
  Unsent.Notice.clear();
  if (Recorded)
    Recorded->Checkpoints += encodeCheckpoint(Unsent);
  Checkpoint Next;
  Next.Step = std::move(Unsent.Step);
  Unsent = std::move(Next);
}

void JobContext::begin(StringRef Step) {
  std::lock_guard<std::mutex> Guard(Sending);
  Unsent.Step = Step;
  send();
  alarm(J.Settings.TimeoutSeconds);
}

void JobContext::reachKernels() {
  std::lock_guard<std::mutex> Guard(Sending);
  Unsent.MayBlameKernel = true;
  send();
}

void JobContext::fail(std::string Problem) {
  // Do not cache a failure, because the next attempt may succeed.
  if (!Problem.empty())
    Recorded.reset();
  Unsent.Problem = std::move(Problem);
}

void JobContext::declare(size_t Input, const FactList &Facts) {
  assert(Input < J.Inputs.size() && "there is such an input");
  if (!J.Inputs[Input].Report)
    return;
  for (const KernelFacts &F : Facts) {
    if (SmallVector<size_t, 1> &Inputs = InputsWith[F.Symbol];
        !is_contained(Inputs, Input))
      Inputs.push_back(Input);
    Unsent.Facts.emplace_back(Input, F);
  }
  append_range(Known, Facts);
}

void JobContext::add(const FactList &Facts) {
  for (const KernelFacts &F : Facts) {
    auto Inputs = InputsWith.find(F.Symbol);
    if (Inputs == InputsWith.end())
      continue;
    for (size_t Input : Inputs->second)
      Unsent.Facts.emplace_back(Input, F);
    Known.push_back(F);
  }
}

void JobContext::addOrBlame(StringRef Symbol, Expected<FactList> Outcome) {
  if (!Outcome) {
    KernelFacts Failure{Evidence::Advice, Symbol.str()};
    Failure.Doubts = {{DoubtKind::Failed, toString(Outcome.takeError())}};
    return add({Failure});
  }
  erase_if(*Outcome, [&](const KernelFacts &F) { return F.Symbol != Symbol; });
  add(*Outcome);
}

std::vector<Kernel> JobContext::kernels(const FactList &More) const {
  FactSet All{Known};
  copy_if(More, std::back_inserter(All.Facts),
          [&](const KernelFacts &F) { return reports(F.Symbol); });
  return analyzeOne(std::move(All), J.Settings);
}

Expected<std::string> JobContext::temporary(const Twine &Name) {
  if (std::error_code Status = sys::fs::create_directory(
          Folder, /*IgnoreExisting=*/true, sys::fs::owner_all))
    return failure("cannot make the temporary folder " + Folder + ": " +
                   Status.message());
  if (Files == 0)
    tell("# a trial for " + J.Inputs.front().Name +
         (J.Inputs.size() > 1 ? " and others" : "") + "; its files stay in " +
         Folder);
  // The tools that the job runs put their temporary files in Folder too.
  setenv("TMPDIR", Folder.c_str(), /*overwrite=*/1);
  return (Folder + "/" + Twine(++Files) + "-" + Name).str();
}

Expected<std::string> JobContext::save(const Twine &Name, StringRef Bytes) {
  Expected<std::string> Path = temporary(Name);
  if (Path)
    if (Error E = replaceFile(*Path, Bytes))
      return E;
  return Path;
}

void JobContext::tell(std::string Line) {
  if (!J.Settings.Verbose)
    return;
  Unsent.Transcript.push_back(std::move(Line));
  send();
}
