// What a compiler's command line asks of the steps that a trial repeats.

#ifndef OCC_CONFIG_DEVICEOPTIONS_H
#define OCC_CONFIG_DEVICEOPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace occ {

/// The options for one chip. The defaults stand for an unknown command line.
struct DeviceOptions {
  /// The folder above the compiler's bin, where its device runtime is.
  std::string Toolchain;
  /// The optimization level, from 0 to 3; absent without any -O.
  std::optional<unsigned> Level;
  /// The level of OpenMP's link, which ignores an -O meant for one chip alone.
  std::optional<unsigned> OpenMPLinkLevel;
  /// The LLVM options, as given after -mllvm or directly to opt or llc.
  std::vector<std::string> LLVMOptions;
  /// LLVM options for only the compiler proper, and for only the device link.
  std::vector<std::string> JobLLVMOptions, LinkLLVMOptions;
  /// Other options for the device link that can change the code.
  std::vector<std::string> LinkerOptions;
  /// -fgpu-rdc, which gives HIP and CUDA a device link too.
  bool IsRelocatable = false;
  /// Into how many parts the link splits the code; absent for the default.
  std::optional<unsigned> Partitions;

  /// The device link's -L and -l.
  std::vector<std::string> LibraryFolders, Libraries;
  /// The compiler's -resource-dir, which holds its own device libraries.
  std::string ResourceFolder;
  /// Whether the driver adds its own libraries to the device link.
  bool LinksDriversLibraries = true;

  /// Whether this is a clang or flang command that does not link.
  bool LinksLater = false;
  /// Whether the command compiles and links one source, with no other input.
  bool LinksOneSource = false;
  /// The folders in which a Fortran compile looks for .mod files, in order. If
  /// empty, as for a recorded command, no module's object is looked for.
  std::vector<std::string> ModuleFolders;
  /// The argument of -o, if there is one.
  std::string Output;

  /// The ptxas that the command line picks; empty if it names none.
  std::string Ptxas;
  /// The -O that ptxas gets; empty where it keeps its own default.
  std::string PtxasLevel;
  /// Whether ptxas compiles for debugging, and ignores PtxasLevel, when the PTX
  /// has full debug info.
  bool DebugReplacesLevel = true;
  /// The user's options for ptxas.
  std::vector<std::string> PtxasOptions;
  /// Whether the driver runs ptxas on the PTX that it makes.
  bool RunsPtxas = false;
  /// Whether nvlink runs after ptxas, for OpenMP code and for all other code.
  bool LinksOpenMPPtx = false, LinksOtherPtx = false;

  bool linksPtx(bool IsOpenMP) const {
    return IsOpenMP ? LinksOpenMPPtx : LinksOtherPtx;
  }

  /// Files and variables that may hold more options, and were not read.
  std::vector<std::string> Unread;
  /// The name of a program such as mpif90, which may add options of its own.
  std::string Wrapper;
};

} // namespace occ

#endif
