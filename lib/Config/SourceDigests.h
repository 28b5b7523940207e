// The files that a compile reads, for its record.

#ifndef OCC_CONFIG_SOURCEDIGESTS_H
#define OCC_CONFIG_SOURCEDIGESTS_H

#include "Config/CompileCommand.h"
#include "Kernel/KernelFacts.h"

namespace occ {

/// \p Sources, the files that they include with quotes, and the .mod files of
/// the modules that they use.
std::vector<FileDigest> digestSources(std::vector<std::string> Sources,
                                      const CompileCommand &Command);

} // namespace occ

#endif
