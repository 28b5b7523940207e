// An AMD kernel spills, because with no bound it must fit 1024-thread blocks.

#include "Causes/Bounds.h"
#include "Causes/Causes.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  // A profile does not show which bound the kernel declares.
  return spillsAtTheCap(K) && !K.Structure.DeclaresBound &&
         !K.hasDoubt(DoubtKind::FromProfile) && !causes::BoundTooLarge.isIn(K);
}

static std::string describe(const Kernel &K) {
  return "it spills because its registers are capped for blocks of 1024 "
         "threads; if yours are smaller, say so with " +
         boundKeyword(K.Origin);
}

const CauseKind causes::RegisterCap = {"register-cap", 120, holds, describe};
