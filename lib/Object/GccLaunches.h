// GCC fixes the launch of an OpenACC region for NVIDIA when it compiles, and
// keeps it in a table in the program.

#ifndef OCC_OBJECT_GCCLAUNCHES_H
#define OCC_OBJECT_GCCLAUNCHES_H

#include "Kernel/LaunchSite.h"
#include "Object/ElfView.h"
#include "llvm/ADT/StringMap.h"

namespace occ {

/// By the kernels' symbols. \p View is of a linked file, and has its sections.
llvm::StringMap<LaunchSite> readGccLaunches(const ElfView &View);

} // namespace occ

#endif
