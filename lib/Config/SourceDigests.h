// The files that a compile reads, for its record.

#ifndef OCC_CONFIG_SOURCEDIGESTS_H
#define OCC_CONFIG_SOURCEDIGESTS_H

#include "Config/CompileCommand.h"
#include "Kernel/KernelFacts.h"

namespace occ {

/// Hashes \p Sources, their quoted includes, and the .mod files that they use.
std::vector<FileDigest> digestSources(std::vector<std::string> Sources,
                                      const CompileCommand &Command);

} // namespace occ

#endif
