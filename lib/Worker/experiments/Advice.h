// What the two vendors' trials for advice have in common.

#ifndef OCC_WORKER_EXPERIMENTS_ADVICE_H
#define OCC_WORKER_EXPERIMENTS_ADVICE_H

#include "Worker/JobContext.h"

namespace occ {

/// Calls \p Try for each selected kernel that has an occupancy.
void forEachSubject(JobContext &P,
                    llvm::function_ref<void(const Kernel &)> Try);

/// Whether fewer registers are all that the next level takes.
bool isHeldByRegisters(const Kernel &K);

/// Completes \p Advice from \p Outcome, the facts of the code that was compiled
/// under it, and sends it. The kernel would then be launched with \p BlockSize
/// threads.
void sendAdvice(JobContext &P, const Kernel &K, TriedAdvice Advice,
                llvm::Expected<FactList> Outcome, unsigned BlockSize);

// How to ask for a limit in the kernel's own language. Empty if there is no
// way.

/// A largest block size.
std::string askForBound(const Origin &From, unsigned Threads);
/// AMD: a least number of waves per SIMD.
std::string askForWaves(const Origin &From, unsigned PerSimd);
/// NVIDIA: a least number of blocks per SM.
std::string askForBlocks(const Origin &From, unsigned Threads, unsigned Blocks);
/// NVIDIA: an option for ptxas.
std::string askPtxas(const Origin &From, llvm::StringRef Option);

} // namespace occ

#endif
