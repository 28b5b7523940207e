#include "Compare/LikeLaunches.h"
#include "Analysis/Evaluate.h"
#include "Analysis/Launches.h"
#include "Compare/Match.h"

using namespace llvm;
using namespace occ;

static bool lend(const Kernel &From, Kernel &To) {
  bool IsGuess = To.Launch.From == BlockSizeFrom::Assumed || To.isAtMaximum();
  if (!From.Launch.isSeen() || !IsGuess || !To.Launches.empty() ||
      From.largestBlock() > To.Launch.MaxBlockSize.value_or(LargestBlock))
    return false;
  bool UsesDynamic = To.Launch.DynamicSharedBytes != 0U;
  takeLaunches(To, From);
  // If only To uses dynamic shared memory, From's size of 0 does not apply.
  for (LaunchSite &Site : To.Launches)
    if (UsesDynamic && Site.DynamicSharedBytes == 0U)
      Site.DynamicSharedBytes = To.Launch.DynamicSharedBytes;
  evaluate(To);
  return true;
}

size_t occ::shareLaunches(MutableArrayRef<Kernel> Old,
                          MutableArrayRef<Kernel> New) {
  if (none_of(concat<Kernel>(Old, New),
              [](const Kernel &K) { return K.Launch.isSeen(); }))
    return 0;
  size_t Lent = 0;
  for (KernelPair Pair : matchKernels(Old, New))
    if (Pair.Old && Pair.New)
      Lent += lend(*Pair.Old, New[Pair.New - New.data()]) ||
              lend(*Pair.New, Old[Pair.Old - Old.data()]);
  return Lent;
}
