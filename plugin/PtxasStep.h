// How the compiler's driver will run ptxas on the PTX that is being emitted.

#ifndef OCC_PLUGIN_PTXASSTEP_H
#define OCC_PLUGIN_PTXASSTEP_H

#include "Trial/Job.h"

namespace occ {

/// From --ptxas-path or --cuda-path; empty if there is neither.
std::string ptxasOnCommandLine();

/// Sets the ptxas, its options and whether a link follows, in a job for PTX.
void mirrorPtxasStep(Job &J, bool IsOpenMP);

} // namespace occ

#endif
