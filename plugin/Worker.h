// Finds and runs the worker and the holder that are installed beside plugin.so.

#ifndef OCC_PLUGIN_WORKER_H
#define OCC_PLUGIN_WORKER_H

#include "Trial/Protocol.h"

namespace occ {

std::string holderPath();

/// Runs \p J, tries any advice that its settings ask for, and prints any
/// transcript. \p Earlier is the outcome if a holder has already run \p J.
JobResult runInWorker(const Job &J, const ProcessResult *Earlier = nullptr);

} // namespace occ

#endif
