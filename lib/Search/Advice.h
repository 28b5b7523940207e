// The search for cures, as explain uses it: what each would do for each kernel.

#ifndef OCC_SEARCH_ADVICE_H
#define OCC_SEARCH_ADVICE_H

#include "Trial/Job.h"

namespace occ {

/// Runs \p J with \p Run. If the job's settings ask for advice, the result also
/// has the outcome of each cure that was tried.
JobResult runWithAdvice(const Job &J, const RunJob &Run);

} // namespace occ

#endif
