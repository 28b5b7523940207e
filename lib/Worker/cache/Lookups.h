// A lookup reads something other than the job's inputs. A cached result is
// valid only while each of its lookups gives the same answer again. So code
// that reads anything new for a trial must add a lookup here.

#ifndef OCC_WORKER_CACHE_LOOKUPS_H
#define OCC_WORKER_CACHE_LOOKUPS_H

#include "Worker/JobContext.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace occ {

class CudaTools;
class OtherFiles;

/// Calls loadDeviceRuntime, records the lookup, and returns the modules.
llvm::Expected<std::vector<std::string>>
lookUpRuntime(JobContext &P, const llvm::Triple &Target,
              llvm::StringRef Processor);

/// Calls loadDeviceLibraries, records the lookup, and returns the modules.
llvm::Expected<std::vector<std::string>>
lookUpLibraries(JobContext &P, const llvm::Triple &Target,
                llvm::StringRef Processor, const Origin &Code);

/// Records the search for other files. Call it after Others.gather().
void noteOtherFiles(JobContext &P, const OtherFiles &Others);

void noteCudaTools(JobContext &P, CudaTools &Tools);

/// Repeats a recorded lookup, and returns whether its answer is still the same.
bool givesSameAnswer(JobContext &P, llvm::ArrayRef<std::string> Lookup);

} // namespace occ

#endif
