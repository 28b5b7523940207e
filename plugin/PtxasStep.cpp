#include "PtxasStep.h"
#include "Invocation.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace occ;

std::string occ::ptxasOnCommandLine() {
  const Arguments &Driver = Invocation::get().Driver;
  std::string Named = Driver.value("--ptxas-path");
  std::string Toolkit = Driver.value("--cuda-path");
  return !Named.empty() || Toolkit.empty() ? Named : Toolkit + "/bin/ptxas";
}

/// The driver's -O as ptxas gets it. None means -O0, though ptxas's own is -O3.
static std::string ptxasLevel(std::optional<StringRef> Level) {
  if (!Level)
    return "-O0";
  if (*Level == "4" || *Level == "fast")
    return "-O3";
  if (Level->empty())
    return "-O1";
  return is_contained({"0", "1", "3"}, *Level) ? "-O" + Level->str() : "-O2";
}

/// -Xcuda-ptxas, less the options that are only about messages.
static std::vector<std::string> usersOptions(const Arguments &Driver) {
  std::vector<std::string> Options;
  for (const std::string &Option : Driver.values("-Xcuda-ptxas"))
    if (!is_contained({"-v", "--verbose", "-Werror", "--warning-as-error"},
                      StringRef(Option)))
      Options.push_back(Option);
  return Options;
}

/// Whether the driver can have options for ptxas from anywhere but its command
/// line: the environment, or a configuration file, named or beside it.
static bool knowsAllOptions(const Invocation &Host) {
  const Arguments &Driver = Host.Driver;
  if (!Driver.isComplete() || getenv("CCC_OVERRIDE_OPTIONS") ||
      !Driver.value("--config").empty())
    return false;
  for (auto [Word, Next] : zip(Driver.all(), drop_begin(Driver.all())))
    if (StringRef(Word).starts_with("-Xarch_") &&
        StringRef(Next).contains("ptxas"))
      return false;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Host.Toolchain + "/bin", Status), End;
       !Status && Entry != End; Entry.increment(Status))
    if (StringRef(Entry->path()).ends_with(".cfg"))
      if (auto File = expectedToOptional(readFile(Entry->path()));
          File && ((*File)->getBuffer().contains("ptxas") ||
                   (*File)->getBuffer().contains("--cuda-")))
        return false;
  return true;
}

void occ::mirrorPtxasStep(Job &J, bool IsOpenMP) {
  const Invocation &Host = Invocation::get();
  const Arguments &Driver = Host.Driver;
  J.Ptxas = ptxasOnCommandLine();
  J.Link |= IsOpenMP || Host.IsLinker;
  if (Host.IsLinker) {
    std::string Level = "-O3";
    for (StringRef Word : Driver.all())
      if (Word.ltrim('-').starts_with("plugin-opt=O"))
        Level = "-O" + Word.take_back().str();
    J.PtxasOptions = {Level};
  }
  if (!Host.IsFrontEnd)
    return;

  std::optional<StringRef> Level = Host.Own.optimization();
  StringRef Target = J.Inputs.front().Bytes.split("\n.target").second;
  bool Debugs =
      Target.split('\n').first.contains("debug") &&
      (!Level || *Level == "0" || Driver.has("--cuda-noopt-device-debug"));
  J.PtxasOptions =
      Debugs ? debugPtxasOptions() : std::vector{ptxasLevel(Level)};
  append_range(J.PtxasOptions, usersOptions(Driver));

  // Where NVPTX is the command's own target, as for OpenCL, a link follows.
  std::string Own = Driver.value("--target") + Driver.value("-target");
  J.Link |=
      StringRef(Own).starts_with("nvptx") && StringRef(Own).contains("cuda");
  if (Driver.has("-fnoopenmp-relocatable-target"))
    J.Link = false;
  J.PtxasFollows = knowsAllOptions(Host) && !Driver.has("-S") &&
                   !Driver.has("-cc1") && !Driver.has("-fc1") &&
                   !StringRef(Own).contains("nvcl");
}
