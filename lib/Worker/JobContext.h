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
  /// While this is present, the result can go into the cache.
  struct Recording {
    std::string Checkpoints;
    /// What the job has read besides its inputs: see Lookups.h.
    Rows Lookups;
  };
  std::optional<Recording> Recorded;

  /// \p Folder is for temporary files. It is made when the first is needed.
  JobContext(const Job &J, std::string Folder);

  /// Starts a step's time limit. What is new is sent first, because the step
  /// may crash.
  void begin(llvm::StringRef Step);
  /// Sends the rest, and tells the caller that the job is done.
  void finish() { begin(""); }

  /// The first facts about the kernels of the input with this index.
  void declare(size_t Input, const FactList &Facts);
  /// More facts. Those about a kernel that no input has declared are dropped.
  void add(const FactList &Facts);
  /// Adds the facts in \p Outcome that are about \p Symbol. An error is a
  /// failure of that kernel alone.
  void addOrBlame(llvm::StringRef Symbol, llvm::Expected<FactList> Outcome);
  /// A doubt about all kernels.
  void doubt(Doubt D) { Unsent.Doubts.push_back(std::move(D)); }
  void survey(size_t Input, ModuleSurvey S) {
    Unsent.Modules.emplace_back(Input, std::move(S));
  }
  void launch(size_t Input, HostLaunch L) {
    Unsent.Launches.emplace_back(Input, std::move(L));
  }
  /// Device code was taken from this object. The next facts will say so.
  void useObject(FileDigest Object) {
    UsedObjects.push_back(std::move(Object));
  }
  /// An empty \p Problem is none.
  void fail(std::string Problem);
  void notice(std::string Line) { Unsent.Notice = std::move(Line); }
  /// Sends what an earlier run of this job has sent.
  void repeat(llvm::StringRef Checkpoints);
  /// From here on, a failure may be the fault of one kernel alone.
  void reachKernels();

  bool reports(llvm::StringRef Symbol) const {
    return InputsWith.contains(Symbol);
  }
  bool hasKernels() const { return !InputsWith.empty(); }
  /// The kernels that the user's settings select, as the facts so far show
  /// them, with \p More.
  std::vector<Kernel> kernels(const FactList &More = {}) const;

  /// The path for a new temporary file, whose name ends in \p Name.
  llvm::Expected<std::string> temporary(const llvm::Twine &Name);
  /// Writes \p Bytes to such a file.
  llvm::Expected<std::string> save(const llvm::Twine &Name,
                                   llvm::StringRef Bytes);

  /// With Settings::Verbose, sends a line of the transcript at once.
  void tell(std::string Line);
};

} // namespace occ

#endif
