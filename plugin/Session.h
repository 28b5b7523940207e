// The plugin's state in one process, and the way out for all that it finds.

#ifndef OCC_PLUGIN_SESSION_H
#define OCC_PLUGIN_SESSION_H

#include "Trial/Job.h"

namespace llvm {
class Module;
} // namespace llvm

namespace occ {

/// From the environment. The first call reports any that are bad.
const Settings &environmentSettings();

/// The same without any report, for code that runs in host jobs too.
const Settings &quietSettings();

/// Prints one line, once per process. Never a warning, which could fail a
/// build.
void complain(const llvm::Twine &Message);

/// A job with all that the host's command line says, and one input.
Job jobFor(JobKind Kind, llvm::StringRef Bytes, const Settings &S);

/// Runs \p J in the worker that was installed with this plugin.
JobResult runInWorker(const Job &J);

/// Turns the result for \p M into remarks and a record.
void publish(const llvm::Module &M, JobResult Result, const Settings &S);

/// For a device module without kernels: empties the record that it once had.
void publishNothing(const llvm::Module &M);

} // namespace occ

#endif
