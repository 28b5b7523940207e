// A region with `teams` but no `parallel` uses only one thread of each team.

#include "Causes/Causes.h"
#include "Causes/Regions.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  return hasWorkToShare(K) && K.Structure.HasTeams != false &&
         hasOneThreadPerTeam(K);
}

static std::string describe(const Kernel &K) {
  return "only one thread of each team works; share out its loop with " +
         combinedDirective(K);
}

const CauseKind causes::OneThreadPerTeam = {"one-thread-per-team", 30, holds,
                                            describe, showsAsManyDirectives};
