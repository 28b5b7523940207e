// A record is written before the compiler writes its object. When the compile's
// last job ends, the record gets the digests of that object and of the sources.
// A reader can then tell whether the record is still true.

#ifndef OCC_PLUGIN_SEALING_H
#define OCC_PLUGIN_SEALING_H

#include "Launch/HostLaunches.h"

namespace occ {

/// Keeps those of \p Launches that start other files' kernels, for the record.
void keepOtherLaunches(llvm::ArrayRef<HostLaunch> Launches);

/// Call this once, before adding any other exit handler: sealing must run last.
void sealRecordsAtExit();

} // namespace occ

#endif
