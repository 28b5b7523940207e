// Work that runs in a separate process, occ-remarks-worker, so that a crash or
// a hang in LLVM or ptxas costs one error and never the caller.

#ifndef OCC_TRIAL_JOB_H
#define OCC_TRIAL_JOB_H

#include "Config/Settings.h"
#include "Record/Kernel.h"

namespace occ {

enum class JobKind {
  /// IR or bitcode. Generates no code: fills JobResult::Modules.
  Survey,
  /// IR or bitcode. Does the steps that remain: code generation, and before it
  /// the device link, if Job::Link is set or the IR shows that one will follow.
  Compile,
  /// AMD bitcode as it went into code generation. Adds tried advice to
  /// Job::Known, and gives them back.
  Advise,
  /// One file of AMD assembly.
  Assembly,
  /// PTX, through ptxas; and nvlink, if Job::Link is set or there are several.
  Ptx,
  /// Relocatable cubins, through nvlink.
  Cubins,
};

struct JobInput {
  /// For messages.
  std::string Name;
  llvm::StringRef Bytes;
  /// False for an input that is only there to be linked.
  bool Report = true;
};

struct Job {
  JobKind Kind = JobKind::Compile;
  std::vector<JobInput> Inputs;
  bool Link = false;
  /// Whether the worker's own LLVM is known to be the one that made the inputs.
  bool SameCompiler = false;
  /// Overrides the chip that the inputs name.
  std::string Arch;
  /// Of the steps that remain. Where absent, Settings::OptLevel or a default.
  std::optional<unsigned> OptLevel;
  /// The folder above the compiler's bin, where its device runtime is. If
  /// empty, that of the LLVM that the worker was built with.
  std::string Toolchain;
  /// The compiler's -mllvm options.
  std::vector<std::string> LLVMOptions;
  /// The ptxas that the compiler's command line picks, and its options there.
  std::string Ptxas;
  std::vector<std::string> PtxasOptions;
  /// Whether the compiler is about to run that ptxas on the input itself.
  bool PtxasFollows = false;
  /// For explain: IRNotes::LibraryCalls, from before the inputs were optimized.
  std::vector<std::pair<std::string, std::string>> LibraryCalls;
  std::vector<Kernel> Known;
  occ::Settings Settings;
};

struct ModuleSurvey {
  /// Empty for host code; "amdgcn" or "nvptx" where the IR names no chip.
  std::string Arch;
  bool HasKernels = false;
  /// External symbols; Strong are those that a program can define only once.
  std::vector<std::string> Strong, Weak, Undefined;
};

struct JobResult {
  /// A list for each input, as readAmdCodeObject gives them: with no name, id
  /// or occupancy yet. After a problem, the kernels have an unknown basis.
  std::vector<std::vector<Kernel>> Kernels;
  /// For a survey: one for each input.
  std::vector<ModuleSurvey> Modules;
  /// What went wrong and how to mend it, in one line; empty if nothing did.
  std::string Problem;
};

/// Runs \p J in the program \p Worker. Safe in any thread.
JobResult runJob(llvm::StringRef Worker, const Job &J);

/// What clang gives ptxas for code with full debug info, in place of any -O.
inline std::vector<std::string> debugPtxasOptions() {
  return {"-g", "--dont-merge-basicblocks", "--return-at-end"};
}

inline constexpr llvm::StringLiteral WorkerName = "occ-remarks-worker";

} // namespace occ

#endif
