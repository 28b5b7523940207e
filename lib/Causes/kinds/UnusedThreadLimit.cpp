// With flang, thread_limit on a combined construct raises the kernel's maximum,
// but the host does not ask for those threads.

#include "Causes/Causes.h"

using namespace llvm;
using namespace occ;

static bool holds(const Kernel &K) {
  // Skip C and C++, where such a limit is an attribute and asks for no threads.
  return K.Structure.LeavesLimitUnused &&
         K.Launch.From == BlockSizeFrom::Host &&
         K.Origin.Language == Language::Fortran;
}

static std::string describe(const Kernel &K) {
  return "thread_limit(" + utostr(K.Launch.MaxBlockSize.value_or(0)) +
         ") does not reach the launch, which has " +
         utostr(K.Launch.BlockSize) +
         " threads; for more, use num_threads, or put 'teams' in a directive "
         "of its own after 'target'";
}

static bool canShow(const Kernel &K, const Kernel &) {
  return K.Launch.isSeen();
}

const CauseKind causes::UnusedThreadLimit = {"unused-thread-limit", 60, holds,
                                             describe, canShow};
