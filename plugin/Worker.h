// The programs that were installed with this plugin.

#ifndef OCC_PLUGIN_WORKER_H
#define OCC_PLUGIN_WORKER_H

#include "Trial/Protocol.h"

namespace occ {

std::string holderPath();

/// Runs \p J with any advice that its settings ask for, and prints any
/// transcript. \p Earlier is the outcome of a worker that a holder has run for
/// it.
JobResult runInWorker(const Job &J, const ProcessResult *Earlier = nullptr);

} // namespace occ

#endif
