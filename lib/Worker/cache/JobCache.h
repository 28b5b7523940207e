// Keeps the results of whole trials in the cache.

#ifndef OCC_WORKER_CACHE_JOBCACHE_H
#define OCC_WORKER_CACHE_JOBCACHE_H

#include "Worker/JobContext.h"

namespace occ {

/// Sends the job's result from the cache. On a miss, calls \p Work and stores
/// what \p Work sends.
void runWithCache(JobContext &P, llvm::function_ref<void()> Work);

} // namespace occ

#endif
