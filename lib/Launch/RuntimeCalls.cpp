#include "Launch/RuntimeCalls.h"
#include "Launch/HostLaunches.h"

using namespace llvm;
using namespace occ;

RuntimeCall occ::runtimeCallNamed(StringRef Symbol) {
  if (Symbol == "__tgt_target_kernel")
    return RuntimeCall::LaunchRegion;
  // Match substrings, because the headers wrap some of the runtime's functions
  // in templates, whose symbols are mangled.
  if (!Symbol.contains("hip") && !Symbol.contains("cuda"))
    return RuntimeCall::None;
  if (Symbol.contains("GetFuncBySymbol") || Symbol.contains("GetKernel"))
    return RuntimeCall::GetHandle;
  if (Symbol.ends_with("RegisterFunction"))
    return RuntimeCall::Register;
  if (Symbol.contains("hipFunc") || Symbol.contains("cudaFunc") ||
      Symbol.contains("hipOccupancy") || Symbol.contains("cudaOccupancy"))
    return RuntimeCall::Query;
  StringRef Name = Symbol.ltrim('_');
  if (!Name.consume_front("hip") && !Name.consume_front("cuda"))
    return RuntimeCall::None;
  // Drop a suffix such as _ptsz, which only picks the default stream.
  Name = Name.split('_').first;
  if (is_contained(
          {"LaunchKernel", "LaunchCooperativeKernel", "ExtLaunchKernel"}, Name))
    return RuntimeCall::Launch;
  return Name == "PushCallConfiguration"  ? RuntimeCall::Push
         : Name == "PopCallConfiguration" ? RuntimeCall::Pop
                                          : RuntimeCall::None;
}

bool occ::setsCarveOut(StringRef Symbol, Count SecondArgument) {
  constexpr uint64_t NoPreference = 0, PreferShared = 1, CarveOutAttribute = 9;
  if (Symbol.contains("cudaFuncSetCacheConfig"))
    return SecondArgument != NoPreference && SecondArgument != PreferShared;
  return Symbol.contains("cudaFuncSetAttribute") &&
         SecondArgument == CarveOutAttribute;
}

StringRef occ::regionOfId(StringRef IdSymbol) {
  return IdSymbol.consume_back(".region_id") ? IdSymbol.ltrim('.') : "";
}

LaunchSite occ::regionLaunch(function_ref<Count(region::Parameter)> Argument,
                             function_ref<Count(int64_t)> Word,
                             function_ref<void()> BeforeGrid) {
  // Byte offsets in the runtime's KernelArgsTy. The teams and the threads each
  // have three dimensions there.
  constexpr int64_t TripsAt = 56, TeamsAt = 72, ThreadsAt = 84, SharedAt = 96;
  auto Size = [&](region::Parameter First, int64_t At) {
    // A second or third dimension that is not used is 0, and counts as 1.
    auto Further = [&](int64_t Offset) {
      Count Length = Word(At + Offset);
      return Length == 0U ? 1 : Length;
    };
    Count X = Argument(First), Y = Further(4);
    return volumeOf(X, Y, Further(8));
  };
  LaunchSite Site;
  Site.BlockSize = Size(region::Threads, ThreadsAt);
  Site.DynamicSharedBytes = Word(SharedAt);
  Site.HasVariableShared = !Site.DynamicSharedBytes;
  if (BeforeGrid)
    BeforeGrid();
  // 0 teams leaves the grid to the runtime, and -1 means no teams construct.
  Count Grid = Size(region::Teams, TeamsAt);
  if (Grid > 0U && Grid < LargestCount)
    Site.GridBlocks = Grid;
  if (Count Trips = Word(TripsAt);
      Grid == 0U && Trips > 0U && Word(TripsAt + 4) == 0U)
    Site.Trips = Trips;
  return Site;
}
