// A `target` without `teams` or `parallel` runs its whole loop on one thread.

#include "Causes/Causes.h"
#include "Causes/Regions.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  return hasWorkToShare(K) && K.Structure.HasTeams == false &&
         hasOneThreadPerTeam(K);
}

static std::string describe(const Kernel &K) {
  return "one thread runs this whole region, and the rest of the GPU is idle; "
         "share out its loop with " +
         combinedDirective(K);
}

const CauseKind causes::Serial = {"serial", 10, holds, describe,
                                  showsAsManyDirectives};
