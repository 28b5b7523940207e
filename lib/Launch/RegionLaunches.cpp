#include "Launch/HostLaunches.h"
#include "Launch/HostValues.h"
#include "Launch/RuntimeCalls.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace occ;

static LaunchSite sizesIn(const CallBase &Call, HostValues &Values) {
  HostValues::Known More =
      Values.valueOf(Call.getArgOperand(region::Arguments));
  return regionLaunch(
      [&](region::Parameter Which) {
        return Values.numberOf(Call.getArgOperand(Which));
      },
      [&](int64_t Offset) { return Values.wordAt(More, Offset, Call); },
      [&] { Values.stopSplitting(); });
}

std::vector<HostLaunch> occ::findRegionLaunches(StringRef Bitcode) {
  LLVMContext Context;
  auto M = expectedToOptional(getLazyBitcodeModule({Bitcode, ""}, Context));
  const Function *Start =
      M ? (*M)->getFunction("__tgt_target_kernel") : nullptr;
  if (!Start)
    return {};
  // Load each function separately. Loading the whole module would also verify
  // its debug info, which can end the process.
  for (Function &F : **M)
    if (errorToBool(F.materialize()))
      return {};

  std::vector<HostLaunch> Found;
  HostValues Values((*M)->getDataLayout());
  for (const User *U : Start->materialized_users()) {
    const auto *Call = dyn_cast<CallBase>(U);
    if (!Call || Call->arg_size() != region::ParameterCount)
      continue;
    StringRef Symbol = regionOfId(Call->getArgOperand(region::Id)->getName());
    if (Symbol.empty())
      continue;
    HostLaunch L{launchKey(Symbol), {}};
    if (!Values.forEachCase([&] { L.Site = sizesIn(*Call, Values); },
                            [&] { Found.push_back(L); }))
      Found.push_back({L.Kernel, {}});
  }
  return Found;
}
