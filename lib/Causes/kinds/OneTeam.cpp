// A region without `teams`, or with one team, runs on a single CU or SM.

#include "Causes/Causes.h"
#include "Causes/Regions.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  return hasWorkToShare(K) && K.Structure.HasTeams == false &&
         !causes::Serial.isIn(K);
}

static std::string describe(const Kernel &K) {
  return "one team runs this whole region, and the rest of the GPU is idle; "
         "share out its loop with " +
         combinedDirective(K) + ", and no num_teams(1)";
}

const CauseKind causes::OneTeam = {"one-team", 20, holds, describe,
                                   showsAsManyDirectives};
