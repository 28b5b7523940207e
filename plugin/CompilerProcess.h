// The compiler or linker that has loaded the plugin, and the command behind it.

#ifndef OCC_PLUGIN_COMPILERPROCESS_H
#define OCC_PLUGIN_COMPILERPROCESS_H

#include "Config/CompileCommand.h"

namespace occ {

class CompilerProcess {
public:
  /// The commands of this process and of the driver that the user ran. They are
  /// equal if the driver compiles in its own process, and in tools such as lld.
  CompileCommand Own, Driver;

  CompilerProcess();

  bool isFrontEnd() const {
    return Own.Tool == Tool::Driver || Own.Tool == Tool::Job;
  }
  bool isLinker() const { return Own.Tool == Tool::Linker; }
  /// Whether this job saves IR for another job of the same command to compile.
  bool isFollowedByAnotherCompile() const;
  /// Whether this is a HIP or CUDA device job whose host job can report for it.
  bool isFollowedByHostJob(bool IsAmd) const {
    return Own.isCudaDeviceJob() && Driver.endsInHostJob(IsAmd);
  }
  /// Whether a host job that has this very plugin comes after this device job,
  /// in any language.
  bool isFollowedByOwnHostJob(bool IsAmd) const;
  /// The path of the host side's bitcode for an OpenMP device job; else empty.
  std::string hostIR() const;

  DeviceOptions optionsFor(llvm::StringRef Arch) const;

  /// The file being compiled, as the user named it; empty in a link.
  std::string source(llvm::StringRef ModuleSource) const;
  /// What the command line says about the language of \p Source.
  Origin originOf(llvm::StringRef Source) const;

  /// For a linker: its command, then the drivers and wrappers that started it.
  std::vector<CompileCommand> linkCommands() const;

  /// Whether this linker is a step of a HIP compile, whose host job reports.
  bool isLinkInsideCompile() const;

  /// For a linker: the outermost driver that started it, or else the linker
  /// itself. That command names the file that the user asked for.
  CompileCommand linkCommand() const { return linkCommands().back(); }
};

} // namespace occ

#endif
