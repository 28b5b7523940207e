// Turns what the plugin has found into remarks and a record.

#ifndef OCC_PLUGIN_PUBLISH_H
#define OCC_PLUGIN_PUBLISH_H

#include "Record/RecordsFolder.h"
#include "Trial/Protocol.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// The folders that get a compile's records; usually none.
std::vector<std::string> recordFolders(const Settings &S);
RecordKey recordKeyOf(const std::string &Source);

/// Whether \p Found has the IR's facts. A worker that failed early sends none.
bool hasInputFacts(const FactSet &Found);

/// Emits the remarks for \p P and writes the record. Prints \p Problem, if it
/// is not empty. With \p HandsOver, the host job is left to print the remarks.
void publish(const llvm::Module &M, Parcel P, llvm::StringRef Problem,
             const Settings &S, bool HandsOver);

/// Writes a record for kernels whose trial has not run yet, so that an earlier
/// compile's numbers cannot pass for theirs, and sets P.RecordedFor. Returns
/// remarks with the shared memory that \p Ptx shows, or "" if \p Ptx is empty.
std::string recordAsUnknown(Parcel &P, llvm::StringRef Why, llvm::StringRef Ptx,
                            const Settings &S);

/// Publishes what a device job has handed over, and replaces that job's record.
/// \p Host is null once the host's module is gone.
void publishInHostJob(const llvm::Module *Host, Parcel P,
                      llvm::StringRef Problem, const Settings &S);

/// For a device module without kernels: empties the record that it once had.
void publishNothing(const llvm::Module &M);

} // namespace occ

#endif
