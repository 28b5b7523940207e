// Finds the kernel that a profiler's name stands for. Each tool spells C++
// names in its own way, and some shorten them.

#ifndef OCC_LAUNCH_PROFILENAMES_H
#define OCC_LAUNCH_PROFILENAMES_H

#include "Kernel/Kernel.h"
#include "Launch/Profile.h"

namespace occ {

struct NameMatch {
  /// Indices. One kernel has an entry for each of its chips.
  std::vector<size_t> Kernels;
  /// Whether those are different kernels.
  bool IsAmbiguous = false;
  /// Whether there are none, though the name is of a region in a known routine.
  bool HasMoved = false;
};

class KernelIndex {
  llvm::ArrayRef<Kernel> Kernels;
  /// Each kernel is here under all its keys, from the exact to the vague.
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
