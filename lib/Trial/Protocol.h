// The bytes between a worker and its caller. Both come from one release, so
// the format is free to change.

#ifndef OCC_TRIAL_PROTOCOL_H
#define OCC_TRIAL_PROTOCOL_H

#include "Trial/Job.h"

namespace occ {

/// The worker sends one before each step that could end it, with all that it
/// knows by then. The last whole one counts.
struct Checkpoint {
  /// "the trial link", "ptxas"; empty once the job is done.
  std::string Step;
  JobResult Result;
};

std::string encodeJob(const Job &J);
/// The job's inputs point into \p Bytes.
std::optional<Job> decodeJob(llvm::StringRef Bytes);

std::string encodeCheckpoint(const Checkpoint &C);
std::optional<Checkpoint> decodeLastCheckpoint(llvm::StringRef Bytes);

/// The worker's exit status when a step ran out of time; when it crashed.
inline constexpr int TimedOutStatus = 124, CrashedStatus = 125;

} // namespace occ

#endif
