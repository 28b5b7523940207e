// Finds the kernel that a profiler's name stands for. Each tool spells C++
// names in its own way, and some shorten them.

#ifndef OCC_LAUNCH_PROFILENAMES_H
#define OCC_LAUNCH_PROFILENAMES_H

#include "Kernel/Kernel.h"
#include "Launch/Profile.h"

namespace occ {

struct NameMatch {
  /// Indices of the matching kernels. A kernel has one for each of its chips.
  std::vector<size_t> Kernels;
  /// Whether the name matches several different kernels.
  bool IsAmbiguous = false;
  /// Whether the name is an OpenMP region's, and only its routine matches.
  bool HasMoved = false;
};

class KernelIndex {
  llvm::ArrayRef<Kernel> Kernels;
  /// The kernels' indices, under each of their keys from exact to vague.
  llvm::StringMap<llvm::SmallVector<size_t, 1>> ByKey;

  std::vector<size_t> find(llvm::StringRef Key, const Profile &P,
                           const ProfiledKernel &Ran) const;

public:
  explicit KernelIndex(llvm::ArrayRef<Kernel> Kernels);

  /// An entry for each of the profile's kernels.
  std::vector<NameMatch> match(const Profile &P) const;
};

} // namespace occ

#endif
