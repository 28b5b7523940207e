// The body of an OpenMP loop has stayed a call, which takes more registers.

#include "Causes/Causes.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  // A call that costs no wave and only this much scratch is not worth a note.
  constexpr uint64_t SmallFrame = 64;
  // In generic mode, the runtime calls a body whatever its size.
  return K.Resources.BodyCalls && K.Origin.Mode != Mode::Generic &&
         !causes::Runtime.isIn(K) &&
         (K.isLimitedByRegisters() || K.Resources.ScratchBytes > SmallFrame);
}

static std::string describe(const Kernel &K) {
  return std::string("the region's body was not inlined, which can cost "
                     "registers and scratch; ") +
         (K.Structure.IsUnoptimized ? "compile with -O2"
                                    : "'occ-remarks tune' on the objects looks "
                                      "for a flag that inlines it");
}

const CauseKind causes::NotInlined = {"not-inlined", 80, holds, describe};
