// A link is not told its source files. But an OpenMP kernel's symbol identifies
// its source, so that file can be found in the folders around the build.

#ifndef OCC_PLUGIN_LINKSOURCES_H
#define OCC_PLUGIN_LINKSOURCES_H

#include "Config/CompileCommand.h"
#include "Kernel/KernelFacts.h"

namespace occ {

/// The sources that may hold \p Kernels. \p Link is the command that the user
/// ran.
std::vector<std::string> sourcesOfLink(const FactList &Kernels,
                                       const CompileCommand &Link);

} // namespace occ

#endif
