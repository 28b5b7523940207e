// The worker that was installed with this plugin.

#ifndef OCC_PLUGIN_WORKER_H
#define OCC_PLUGIN_WORKER_H

#include "Trial/Job.h"

namespace occ {

std::string workerPath();

/// Runs \p J with its experiments, and prints any transcript.
JobResult runInWorker(const Job &J);

} // namespace occ

#endif
