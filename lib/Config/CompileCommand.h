// The one reader of compiler command lines. LLVM tells a plugin nothing about
// the steps before and after its own, and `run` sees nothing but the command.

#ifndef OCC_CONFIG_COMPILECOMMAND_H
#define OCC_CONFIG_COMPILECOMMAND_H

#include "Config/DeviceOptions.h"
#include "Config/Expansion.h"
#include "Config/Options.h"
#include "Kernel/Origin.h"

namespace occ {

enum class Tool {
  /// clang or flang, as a user runs it.
  Driver,
  /// The compiler proper, which that driver starts.
  Job,
  /// lld, or one of clang's wrappers around a linker.
  Linker,
  Nvcc,
  /// opt and llc, other vendors' compilers, and scripts.
  Other,
};

class CompileCommand {
  ExpandedCommand Expanded;
  std::vector<Option> Options;
  std::string Wrapper;
  /// Where a recorded command ran; empty for one that runs here and now.
  std::string Directory;

  /// The options with \p Wanted that are not for a part of the build alone.
  std::vector<std::string> values(Meaning Wanted) const;
  bool has(Meaning Wanted) const { return !values(Wanted).empty(); }
  std::string last(Meaning Wanted) const;
  std::vector<std::string> defaultOutputs() const;

public:
  struct Source {
    std::string Path;
    occ::Origin Origin;
  };

  occ::Tool Tool = Tool::Other;
  /// The program's real path; empty if it was not found.
  std::string Program;
  std::vector<Source> Sources;

  CompileCommand() = default;
  /// Of a running \p Program. \p Words start with the name that it was run by.
  /// For a recorded command, \p Directory is where it ran, and \p IsExpanded
  /// says that the words from files are among \p Words already.
  CompileCommand(std::vector<std::string> Words, std::string Program,
                 std::string Directory = "", bool IsExpanded = false);
  /// As typed for a shell: the program is looked for on the PATH, and a
  /// compiler cache or `env` before it is passed over.
  static CompileCommand fromShell(llvm::ArrayRef<std::string> Words,
                                  std::string Directory = "",
                                  bool IsExpanded = false);

  /// The program and its arguments, with those from files among them.
  const std::vector<std::string> &words() const { return Expanded.Words; }
  std::vector<std::string> includeFolders() const {
    return values(Meaning::IncludeFolder);
  }
  bool links() const {
    return !has(Meaning::NoLink) && !has(Meaning::AssemblyOnly);
  }
  /// Whether this link may take compiled modules from ThinLTO's cache.
  bool usesLinkCache() const { return !last(Meaning::ThinLTOCache).empty(); }

  /// Whether HIP and CUDA code is packed and linked as OpenMP code is.
  bool usesNewDriver() const { return has(Meaning::NewDriver); }
  /// Of a driver: takes over the defaults that only its job's arguments show.
  void learnFromJob(const CompileCommand &Job);

  /// Of a job.
  bool isCudaDeviceJob() const { return has(Meaning::CudaDeviceJob); }
  std::string hostIR() const { return last(Meaning::HostIR); }
  /// Of a driver: whether a host job with plugins comes after the device jobs
  /// of a source. \p IsHip is for HIP's, whose order of jobs can differ.
  bool endsInHostJob(bool IsHip) const;
  /// Of a driver: the pass plugins that all its jobs load.
  std::vector<std::string> passPlugins() const;

  /// The argument of -o; empty if there is none.
  std::string output() const;
  /// Every file that the command may write, whether it is named or not.
  std::vector<std::string> possibleOutputs() const;

  /// The objects and static libraries that exist, and that it names by their
  /// paths or with -L and -l.
  std::vector<std::string> linkInputs() const;

  /// What the command says about all the kernels that it writes.
  occ::Origin origin() const;

  /// The source from which the driver made \p Input, the file that one of its
  /// jobs reads. Empty if it is none of Sources, or could be several.
  std::string sourceOf(llvm::StringRef Input) const;

  /// The one chip that a job compiles for, with its features: "gfx90a:xnack+".
  std::string chip() const;

  /// For the device code of the chip \p Arch.
  DeviceOptions optionsFor(llvm::StringRef Arch) const;
};

} // namespace occ

#endif
