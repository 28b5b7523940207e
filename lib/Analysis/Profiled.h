// Gives kernels the launches and the times of a run.

#ifndef OCC_ANALYSIS_PROFILED_H
#define OCC_ANALYSIS_PROFILED_H

#include "Kernel/KernelFacts.h"
#include "Launch/Profile.h"

namespace occ {

/// What a run adds to one kernel, apart from what is in the kernel itself.
struct RunOfKernel {
  /// Whether a profile has the kernel.
  bool IsProfiled = false;
  /// The SMs of the GPU that it ran on; 0 if no profile tells.
  unsigned Units = 0;
  /// How far above its launch's dynamic shared memory the real size may be.
  uint64_t SharedSlack = 0;
};

/// Returns an entry for each kernel. \p Warnings gets what matched no kernel or
/// several, unless the kernels \p AreFiltered, and the signs of another build.
std::vector<RunOfKernel> applyProfiles(llvm::MutableArrayRef<Kernel> Kernels,
                                       llvm::ArrayRef<Profile> Profiles,
                                       bool AreFiltered,
                                       std::vector<std::string> &Warnings);

/// If \p Slack more bytes of dynamic shared memory would lower the occupancy of
/// the evaluated \p K, gives it those bytes and a doubt.
void doubtRoundedShared(Kernel &K, uint64_t Slack);

/// The kernels of a profile that has their resources, for the chip \p Arch or
/// else for the one that it names.
llvm::Expected<FactSet> factsOfProfile(const Profile &P, llvm::StringRef Arch);

} // namespace occ

#endif
