#include "Launch/RegionLaunches.h"
#include "Launch/HostValues.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

namespace {
/// Of __tgt_target_kernel.
enum Parameter { Teams = 2, Threads, Region, Arguments, ParameterCount };
} // namespace

// Places in the runtime's KernelArgsTy. The teams and the threads have three
// dimensions there.
static constexpr int64_t TeamsAt = 72, ThreadsAt = 84, DynamicSharedAt = 96;

static LaunchSite sizesIn(const CallBase &Call, HostValues &Values) {
  HostValues::Known More = Values.valueOf(Call.getArgOperand(Arguments));
  auto Size = [&](Parameter First, int64_t At) {
    // A dimension that is not used is 0.
    auto Further = [&](int64_t Offset) {
      Count Word = Values.wordAt(More, At + Offset, Call);
      return Word == 0U ? 1 : Word;
    };
    Count X = Values.numberOf(Call.getArgOperand(First)), Y = Further(4);
    return volumeOf(X, Y, Further(8));
  };
  LaunchSite Site;
  Site.BlockSize = Size(Threads, ThreadsAt);
  Site.DynamicSharedBytes = Values.wordAt(More, DynamicSharedAt, Call);
  Values.stopSplitting();
  // 0 leaves the number to the runtime, and -1 stands for no teams construct.
  if (Count Grid = Size(Teams, TeamsAt); Grid > 0U && Grid < LargestCount)
    Site.GridBlocks = Grid;
  return Site;
}

std::vector<HostLaunch> occ::findRegionLaunches(StringRef Bitcode) {
  LLVMContext Context;
  auto M = expectedToOptional(getLazyBitcodeModule({Bitcode, ""}, Context));
  const Function *Start =
      M ? (*M)->getFunction("__tgt_target_kernel") : nullptr;
  if (!Start)
    return {};
  // Loading the whole module would also verify its debug info, which can end
  // the process.
  for (Function &F : **M)
    if (errorToBool(F.materialize()))
      return {};

  std::vector<HostLaunch> Found;
  HostValues Values((*M)->getDataLayout());
  for (const User *U : Start->materialized_users()) {
    const auto *Call = dyn_cast<CallBase>(U);
    if (!Call || Call->arg_size() != ParameterCount)
      continue;
    StringRef Symbol = Call->getArgOperand(Region)->getName().ltrim('.');
    if (!Symbol.consume_back(".region_id"))
      continue;
    HostLaunch L{launchKey(Symbol), {}};
    if (!Values.forEachCase([&] { L.Site = sizesIn(*Call, Values); },
                            [&] { Found.push_back(L); }))
      Found.push_back({L.Kernel, {}});
  }
  return Found;
}
