// Reads the launch sizes of OpenACC regions for NVIDIA, which GCC chooses at
// compile time and keeps in a table in the program.

#ifndef OCC_OBJECT_GCCLAUNCHES_H
#define OCC_OBJECT_GCCLAUNCHES_H

#include "Kernel/LaunchSite.h"
#include "Object/ElfView.h"
#include "llvm/ADT/StringMap.h"

namespace occ {

/// Keyed by kernel symbol. \p View must be linked, with section names read.
llvm::StringMap<LaunchSite> readGccLaunches(const ElfView &View);

} // namespace occ

#endif
