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

/// False if the worker failed before it had read the module.
bool hasInputFacts(const FactSet &Found);

/// \p Problem is what went wrong on the way to the facts, if anything did. With
/// \p HandsOver, it is left to the host job to print the remarks.
void publish(const llvm::Module &M, Parcel P, llvm::StringRef Problem,
             const Settings &S, bool HandsOver);

/// Writes a record for kernels whose trial has not run yet, so that an earlier
/// compile's numbers cannot pass for theirs. Sets P.RecordedFor. If there is
/// \p Ptx, returns remarks with the shared memory that the PTX shows, or else
/// "".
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
