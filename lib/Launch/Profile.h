// What a profiler's file or a runtime's log says, added up for each kernel.

#ifndef OCC_LAUNCH_PROFILE_H
#define OCC_LAUNCH_PROFILE_H

#include "Kernel/Explanation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <map>

namespace occ {

/// A size that a profiler may have rounded.
struct RoundedBytes {
  uint64_t Least = 0, Likeliest = 0, Most = 0;

  static RoundedBytes exactly(uint64_t Bytes) { return {Bytes, Bytes, Bytes}; }
  bool holds(uint64_t Bytes) const { return Least <= Bytes && Bytes <= Most; }
};

/// The launches of a kernel that have one block size and one amount of shared
/// memory.
struct ProfiledLaunch {
  /// The threads per block; 0 if the profile does not say.
  uint64_t BlockSize = 0;
  /// The largest grid among these launches.
  Count GridBlocks;
  std::optional<RoundedBytes> DynamicShared;
  /// The bytes of static plus dynamic shared memory, perhaps rounded up.
  Count SharedInAll;
  /// NVIDIA: the bytes of shared memory that the driver gave each SM.
  Count SharedPool;
  SourceLine Where;
  uint64_t Calls = 1;
  double TimeNs = 0;
};

/// What a profile tells of a kernel's code and chip.
struct ProfiledCode {
  /// The VGPRs or NVIDIA's registers; absent unless the count is exact.
  Count Registers;
  std::optional<RoundedBytes> StaticShared;
  Resources Others;
  std::string Arch;
  Count Units;
};

/// One launch, or the sum that a file gives for a kernel.
struct ProfileEntry : ProfiledLaunch, ProfiledCode {
  llvm::StringRef Name;
  std::optional<double> AchievedPercent;
};

struct ProfiledKernel : ProfiledCode {
  /// The kernel's name, as the file spells it.
  std::string Name;
  uint64_t Calls = 0;
  double TimeNs = 0;
  /// WeightedAchieved / AchievedWeight is the time-weighted mean, in percent.
  double WeightedAchieved = 0, AchievedWeight = 0;
  std::map<std::tuple<uint64_t, Count, Count, Count>, ProfiledLaunch> Launches;
  /// Whether the launches had different resource counts. The largest are kept.
  bool HasSeveralBuilds = false;
};

struct Profile {
  /// In order of rising detail. A log has no times, and a summary no launches.
  enum Level { Log, Summary, Trace };

  std::string Path;
  Level Detail = Log;
  /// Absent if profiles of this format can come from either vendor's GPU.
  std::optional<bool> IsNvidia;
  std::vector<ProfiledKernel> Kernels;
  /// Warnings about damaged rows, and about kernels from several builds.
  std::vector<std::string> Warnings;

  /// Fails if there are too many different kernels and launches to keep.
  llvm::Error add(const ProfileEntry &Entry);

private:
  llvm::StringMap<size_t> ByName;
  uint64_t Bytes = 0;
};

} // namespace occ

#endif
