// Work that runs in a separate process, occ-remarks-worker. A crash or a hang
// in LLVM or ptxas then gives an error message, and cannot harm the caller.

#ifndef OCC_TRIAL_JOB_H
#define OCC_TRIAL_JOB_H

#include "Config/DeviceOptions.h"
#include "Config/Settings.h"
#include "Cures/Candidate.h"
#include "Kernel/KernelFacts.h"
#include "Launch/HostLaunches.h"
#include "Support/Process.h"

namespace occ {

enum class JobKind {
  /// IR or bitcode. Generates no code: fills JobResult::Modules.
  Survey,
  /// IR or bitcode. Does the steps that remain: code generation, and before it
  /// the device link, if Job::Link is set or the IR shows that one will follow.
  Compile,
  /// AMD bitcode as it went into code generation. Generates the code of the
  /// kernels of Job::Known again under Job::Change. With no change, it only
  /// states
  /// their levers.
  Recompile,
  /// One file of AMD assembly.
  Assembly,
  /// PTX, through ptxas; and nvlink, if Job::Link is set or there are several.
  Ptx,
  /// Relocatable cubins, through nvlink.
  Cubins,
  /// One finished code object or cubin. Explains the kernels of Job::Known.
  Explain,
  /// One finished code object. Says which kernels of Job::Known use LDS.
  FindLDS,
  /// Objects, archives or programs. Reads the launches in their host code, into
  /// JobResult::Launches. An input without bytes is read from the file Name.
  FindLaunches,
};

struct JobInput {
  /// For messages.
  std::string Name;
  llvm::StringRef Bytes;
  /// False for an input that is only there to be linked.
  bool Report = true;
  /// For IR: what the host code beside it shows.
  std::vector<HostLaunch> Launches = {};
};

struct Job {
  JobKind Kind = JobKind::Compile;
  std::vector<JobInput> Inputs;
  bool Link = false;
  /// Whether an input comes from the file with the host's main program.
  bool HasMain = false;
  /// Whether the inputs are objects whose commands are not all known and alike.
  bool IsLevelAssumed = false;
  /// If not empty, the inputs' other kernels are left out. For PTX, that is
  /// only for code that needs no link.
  std::vector<std::string> Only;
  /// Whether the worker's own LLVM is known to be the one that made the inputs.
  bool SameCompiler = false;
  /// Overrides the chip that the inputs name.
  std::string Arch;
  /// From the compiler's command line, if there is one. Settings go before
  /// them.
  DeviceOptions Options;
  /// Whether the compiler is about to run ptxas on the input itself.
  bool PtxasFollows = false;
  /// For explain: IRNotes::LibraryCalls, from before the inputs were optimized.
  std::vector<std::pair<std::string, std::string>> LibraryCalls;
  /// For advice: whether the caller is the link.
  bool InLink = false;
  /// Set if the job is for a search. The first such job has an empty change.
  std::optional<Candidate> Change;
  /// Whether to link only the likeliest program.
  bool IsQuick = false;
  /// Whether inputs that have a main program are all of that program.
  bool IsWholeProgram = false;
  /// What the caller knows of the kernels. Advice depends on it.
  FactList Known;
  occ::Settings Settings;

  bool hasLimits() const { return Change && !Change->Limits.empty(); }
};

struct ModuleSurvey {
  /// Empty for host code; "amdgcn" or "nvptx" where the IR names no chip.
  std::string Arch;
  bool HasKernels = false;
  /// External symbols; Strong are those that a program can define only once.
  std::vector<std::string> Strong, Weak, Undefined;
};

struct JobResult {
  /// One for each input. After a problem, each has the doubt DoubtKind::Failed.
  std::vector<FactSet> Facts;
  /// For a survey: one for each input.
  std::vector<ModuleSurvey> Modules;
  /// For JobKind::FindLaunches: one list for each input.
  std::vector<std::vector<HostLaunch>> Launches;
  /// What went wrong and how to mend it, in one line; empty if nothing did.
  std::string Problem;
  /// A line about a fault that has cost no result.
  std::string Notice;
  /// Whether the problem came at a step that one kernel alone may have spoiled.
  bool MayBlameKernel = false;
  /// With Settings::Verbose: the steps, as lines for a shell.
  std::vector<std::string> Transcript;

  /// No facts for any input of \p J.
  explicit JobResult(const Job &J);
  void fail(std::string Why);
};

using RunJob = std::function<JobResult(const Job &)>;

/// Runs \p J in the program \p Worker. If one kernel spoils it, the others are
/// tried without that one. Safe in any thread. \p Earlier is the outcome of a
/// worker that another process has already run for this job.
JobResult runJob(llvm::StringRef Worker, const Job &J,
                 const ProcessResult *Earlier = nullptr);

inline constexpr llvm::StringLiteral WorkerName = "occ-remarks-worker";

} // namespace occ

#endif
