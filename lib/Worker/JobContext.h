// The worker's side of a job: what it has found, and the way back to the
// caller. Only begin(), reachKernels() and the constant methods may be called
// from several threads at once.

#ifndef OCC_WORKER_JOBCONTEXT_H
#define OCC_WORKER_JOBCONTEXT_H

#include "Trial/Protocol.h"
#include "Worker/cache/CacheFolder.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

namespace occ {

class JobContext {
  std::string Folder;
  unsigned Files = 0;
  std::mutex Sending;
  Checkpoint Unsent;
  /// All facts so far, the caller's among them.
  FactList Known;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> InputsWith;

  std::vector<FileDigest> UsedObjects;

  void send();

public:
  const Job &J;
  /// The -mllvm options that have been applied to this process.
  std::vector<std::string> LLVMOptions;

  CacheFolder Cache;
  /// A cache entry in the making. Recorded is absent if the job is not cached.
  struct Recording {
    std::string Checkpoints;
    /// The files and tools that the job used. A cache hit checks them again.
    Rows Lookups;
  };
  std::optional<Recording> Recorded;

  /// \p Folder is for temporary files, and is created on first use.
  JobContext(const Job &J, std::string Folder);

  /// Sends all unsent results, because the step may crash. Then starts the
  /// step's time limit.
  void begin(llvm::StringRef Step);
  /// Sends the rest, and tells the caller that the job is done.
  void finish() { begin(""); }

  /// Adds the first facts about the kernels of input number \p Input.
  void declare(size_t Input, const FactList &Facts);
  /// Adds more facts. Facts about kernels that no input declared are dropped.
  void add(const FactList &Facts);
  /// Adds the facts in \p Outcome that are about \p Symbol. An error is a
  /// failure of that kernel alone.
  void addOrBlame(llvm::StringRef Symbol, llvm::Expected<FactList> Outcome);
  /// Adds a doubt that applies to every kernel.
  void doubt(Doubt D) { Unsent.Doubts.push_back(std::move(D)); }
  void survey(size_t Input, ModuleSurvey S) {
    Unsent.Modules.emplace_back(Input, std::move(S));
  }
  void launch(size_t Input, HostLaunch L) {
    Unsent.Launches.emplace_back(Input, std::move(L));
  }
  /// Notes that the job used \p Object. The note is sent with the next facts.
  void useObject(FileDigest Object) {
    UsedObjects.push_back(std::move(Object));
  }
  /// Marks the job as failed, unless \p Problem is empty.
  void fail(std::string Problem);
  void notice(std::string Line) { Unsent.Notice = std::move(Line); }
  /// Sends encoded checkpoints, such as the cached ones of an earlier run.
  void repeat(llvm::StringRef Checkpoints);
  /// Tells the caller that a later failure may be the fault of a single kernel.
  void reachKernels();

  bool reports(llvm::StringRef Symbol) const {
    return InputsWith.contains(Symbol);
  }
  bool hasKernels() const { return !InputsWith.empty(); }
  /// Analyzes the facts so far together with \p More, and returns the kernels
  /// that the user's settings select.
  std::vector<Kernel> kernels(const FactList &More = {}) const;

  /// The path for a new temporary file, whose name ends in \p Name.
  llvm::Expected<std::string> temporary(const llvm::Twine &Name);
  /// Writes \p Bytes to a new temporary file, and returns its path.
  llvm::Expected<std::string> save(const llvm::Twine &Name,
                                   llvm::StringRef Bytes);

  /// With Settings::Verbose, sends a line of the transcript at once.
  void tell(std::string Line);
};

} // namespace occ

#endif
