// For explain: tries each experiment that may help a job's kernels.

#ifndef OCC_EXPERIMENTS_ADVISOR_H
#define OCC_EXPERIMENTS_ADVISOR_H

#include "Trial/Job.h"

namespace occ {

/// Runs \p J with \p Run. If its settings ask for advice, the result also has
/// the outcomes of the experiments.
JobResult runWithExperiments(const Job &J,
                             llvm::function_ref<JobResult(const Job &)> Run);

} // namespace occ

#endif
