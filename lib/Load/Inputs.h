// From the paths that a user names to their kernels. See docs/inputs.md.

#ifndef OCC_LOAD_INPUTS_H
#define OCC_LOAD_INPUTS_H

#include "Config/Settings.h"

namespace occ {

struct InputOptions {
  occ::Settings Settings;
  /// Only this chip; for PTX and IR, the chip to compile for.
  std::string Arch;
  /// Whether to keep a runtime's own helper kernels.
  bool ShowRuntime = false;
  /// Paths under this folder are given relative to it. Empty for the working
  /// directory.
  std::string SourceRoot;
  /// Where to look for kernels that have no debug info.
  std::vector<std::string> Sources, IncludeFolders;
  /// Files and folders that are passed over when they are met in a folder.
  std::vector<std::string> PassOver;

  /// For `run`: no progress is shown, and a file needs no device code.
  bool AfterCompiler = false;
  /// What the compiler's command line tells, as for Job.
  std::string Toolchain;
  std::optional<unsigned> OptLevel;
};

/// Whether --arch=Wanted covers \p Arch: sm_90 covers sm_90a, and gfx90a covers
/// gfx90a:xnack+. An empty one covers all.
bool archCovers(llvm::StringRef Wanted, llvm::StringRef Arch);

struct LoadedKernels {
  /// Evaluated, and in source order.
  std::vector<Kernel> Kernels;
  /// Each names its file. An error in one file does not hide the others.
  std::vector<std::string> Errors, Warnings;
};

LoadedKernels loadKernels(llvm::ArrayRef<std::string> Paths,
                          const InputOptions &Options);

} // namespace occ

#endif
