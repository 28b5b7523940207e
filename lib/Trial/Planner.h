// Plans and runs the trials for device code that is not final.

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
  /// The hash of the image's bytes.
  uint64_t Hash;
  /// Whether the user named the image's file, which must then be device code.
  bool IsNamed;
  /// The launches in the host code of the image's file.
  llvm::ArrayRef<HostLaunch> Launches = {};
  /// The trial's facts; empty if the image is a repeat or --arch rules it out.
  FactSet Found = {};
};

struct TrialOptions {
  const occ::Settings &Settings;
  /// Only code for this chip is tried. PTX and IR are compiled for it.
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
  /// Each message names its file. An error in one file does not hide others.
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
