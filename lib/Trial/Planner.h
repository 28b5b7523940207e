// Decides which trials the device code that is not final needs, and runs them.

#ifndef OCC_TRIAL_PLANNER_H
#define OCC_TRIAL_PLANNER_H

#include "Config/CompileCommand.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"
#include "Support/ProgressLine.h"
#include "Trial/Job.h"

namespace occ {

/// IR, assembly, PTX or a relocatable cubin.
struct UnfinishedImage {
  DeviceImage Image;
  const Piece *From;
  /// Of its bytes.
  uint64_t Hash;
  /// Whether it is a file that the user named, and so must be device code.
  bool IsNamed;
  /// What the host code of its file shows.
  llvm::ArrayRef<HostLaunch> Launches = {};
  /// The result. A repeated image, or one that --arch rules out, gets none.
  FactSet Found = {};
};

struct TrialOptions {
  const occ::Settings &Settings;
  /// Only this chip; for PTX and IR, the chip to compile for.
  std::string Arch;
  /// The command that has just written the images; null if it is not known.
  const CompileCommand *Command;
  /// Runs a job for inputs that were made by this major version of LLVM.
  llvm::function_ref<JobResult(const Job &, unsigned Producer)> Run;
  /// The command that made an object earlier; null if it is not known.
  llvm::function_ref<const CompileCommand *(llvm::StringRef Object)> MadeBy =
      nullptr;
};

struct Messages {
  /// Each names its file. An error in one file does not hide the others.
  std::vector<std::string> Errors, Warnings;
  /// Reasons why the numbers may not be those of the present sources. They are
  /// errors in a gate, and else warnings.
  std::vector<std::string> Doubts;
  /// With Settings::Verbose: the steps of the trials, as lines for a shell.
  std::vector<std::string> Transcript;
};

/// Fills in each image's facts, and adds to \p Said.
void runTrials(llvm::MutableArrayRef<UnfinishedImage> Images,
               const TrialOptions &Options, const ProgressLine &Progress,
               Messages &Said);

} // namespace occ

#endif
