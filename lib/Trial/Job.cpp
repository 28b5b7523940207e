#include "Trial/Job.h"
#include "Support/Process.h"
#include "Support/Text.h"
#include "Trial/Protocol.h"

using namespace llvm;
using namespace occ;

JobResult occ::runJob(StringRef Worker, const Job &J) {
  Expected<ProcessResult> Run = runProcess({Worker.str()}, {encodeJob(J)});
  Checkpoint Last{WorkerName.str(), {}};
  if (!Run) {
    Last.Result.Problem = toString(Run.takeError());
  } else {
    if (std::optional<Checkpoint> Sent = decodeLastCheckpoint(Run->Output))
      Last = std::move(*Sent);
    std::string Complaint = mainComplaint(Run->Errors);
    if (Run->Status == TimedOutStatus)
      Last.Result.Problem = Last.Step + " did not finish within " +
                            std::to_string(J.Settings.TimeoutSeconds) +
                            " s; OCC_REMARKS_TIMEOUT allows more";
    else if (!Last.Step.empty())
      Last.Result.Problem =
          Last.Step + (Run->Status == CrashedStatus ? " crashed" : " failed") +
          (Complaint.empty() ? "" : ": " + Complaint);
  }
  Last.Result.Kernels.resize(J.Inputs.size());
  if (J.Kind == JobKind::Survey)
    Last.Result.Modules.resize(J.Inputs.size());
  return std::move(Last.Result);
}
