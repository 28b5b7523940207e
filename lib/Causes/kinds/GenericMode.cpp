// In generic mode, one thread runs the code between the parallel regions, and
// hands each region to the waiting threads.

#include "Causes/Causes.h"
#include "Causes/Regions.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  return hasWorkToShare(K) && K.Origin.Mode == Mode::Generic &&
         K.Structure.HasTeams != false && !causes::OneThreadPerTeam.isIn(K);
}

static std::string describe(const Kernel &K) {
  return "outside parallel regions only one thread of each team works, and the "
         "others wait in the runtime; " +
         combinedDirective(K) + " as one directive avoids that";
}

const CauseKind causes::GenericMode = {"generic-mode", 40, holds, describe,
                                       showsAsManyDirectives};
