#include "Trial/Job.h"
#include "Support/Process.h"
#include "Support/Text.h"
#include "Trial/Protocol.h"

using namespace llvm;
using namespace occ;

JobResult::JobResult(const Job &J) : Facts(J.Inputs.size()) {
  if (J.Kind == JobKind::Survey)
    Modules.resize(J.Inputs.size());
}

void JobResult::fail(std::string Why) {
  assert(Problem.empty() && "a job has one problem");
  Problem = std::move(Why);
  if (!Problem.empty())
    for (FactSet &Set : Facts)
      Set.Doubts.push_back({DoubtKind::Failed, Problem});
}

static void add(JobResult &Result, Checkpoint &News) {
  for (auto &[Input, Facts] : News.Facts)
    if (Input < Result.Facts.size())
      Result.Facts[Input].Facts.push_back(std::move(Facts));
  for (auto &[Input, Survey] : News.Modules)
    if (Input < Result.Modules.size())
      Result.Modules[Input] = std::move(Survey);
  for (FactSet &Set : Result.Facts)
    append_range(Set.Doubts, News.Doubts);
  append_range(Result.Transcript, News.Transcript);
}

JobResult occ::runJob(StringRef Worker, const Job &J) {
  JobResult Result(J);
  Expected<ProcessResult> Run = runProcess({Worker.str()}, {encodeJob(J)});
  if (!Run) {
    Result.fail(toString(Run.takeError()));
    return Result;
  }
  std::string Step = WorkerName.str(), Problem;
  for (Checkpoint &News : decodeCheckpoints(Run->Output)) {
    add(Result, News);
    Step = News.Step;
    if (!News.Problem.empty())
      Problem = News.Problem;
  }
  std::string Complaint = mainComplaint(Run->Errors);
  if (Run->Status == TimedOutStatus)
    Problem = Step + " did not finish within " +
              std::to_string(J.Settings.TimeoutSeconds) +
              " s; OCC_REMARKS_TIMEOUT allows more";
  else if (!Step.empty())
    Problem = Step + (Run->Status == CrashedStatus ? " crashed" : " failed") +
              (Complaint.empty() ? "" : ": " + Complaint);
  Result.fail(std::move(Problem));
  return Result;
}
