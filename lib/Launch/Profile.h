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
  /// 0 where the file does not say.
  uint64_t BlockSize = 0;
  /// The largest grid among these launches.
  Count GridBlocks;
  std::optional<RoundedBytes> DynamicShared;
  /// Static plus dynamic shared memory, which the profiler may have rounded up.
  Count SharedInAll;
  /// NVIDIA: the shared memory that the driver gave each SM for this launch.
  Count SharedPool;
  SourceLine Where;
  uint64_t Calls = 1;
  double TimeNs = 0;
};

/// What a profile tells of a kernel's code and chip.
struct ProfiledCode {
  /// VGPRs or registers, where the file has them exactly.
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
  /// Their quotient is the mean achieved occupancy, weighted by time.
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
  /// Absent if the format serves both vendors.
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
