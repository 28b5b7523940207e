#include "CompilerProcess.h"
#include "ProcessWords.h"
#include "Source/Languages.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;
using namespace occ;

static std::string programOf(const std::string &Process) {
  return realPath("/proc/" + Process + "/exe");
}

static CompileCommand commandOf(const std::string &Process) {
  std::vector<std::string> Words;
  forEachWordOf(Process.c_str(),
                [&](const char *Word) { Words.emplace_back(Word); });
  return {std::move(Words), programOf(Process)};
}

/// Returns the id of the parent process, or "" if it is not known.
static std::string parentOf(const std::string &Process) {
  auto Status = MemoryBuffer::getFileAsStream("/proc/" + Process + "/status");
  return Status ? (*Status)
                      ->getBuffer()
                      .split("\nPPid:")
                      .second.ltrim()
                      .take_while(isDigit)
                      .str()
                : "";
}

CompilerProcess::CompilerProcess() : Own(commandOf("self")), Driver(Own) {
  if (Own.Tool != Tool::Job)
    return;
  if (std::string Parent = parentOf("self"); programOf(Parent) == Own.Program)
    Driver = commandOf(Parent);
  Driver.learnFromJob(Own);
}

bool CompilerProcess::isFollowedByAnotherCompile() const {
  return StringRef(Own.output()).ends_with(".tmp.bc");
}

static bool isOurLoader(const std::string &Path) {
  void *Library = dlopen(Path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (!Library)
    return false;
  bool IsOurs = dlsym(Library, "occRemarksLoader");
  dlclose(Library);
  return IsOurs;
}

bool CompilerProcess::isFollowedByOwnHostJob(bool IsAmd) const {
  return (isFollowedByHostJob(IsAmd) ||
          (!hostIR().empty() && Driver.endsInHostJob(/*IsHip=*/false))) &&
         any_of(Driver.passPlugins(), isOurLoader);
}

std::string CompilerProcess::hostIR() const {
  std::string Path = Own.hostIR();
  StringRef Input = Own.words().back();
  if (!Path.empty() || Own.Tool != Tool::Job || !Input.ends_with(".tmp.bc"))
    return Path;
  // With -save-temps, only the previous job was told of the host's bitcode. The
  // file is called STEM-host-TRIPLE.bc, and lies beside this job's input.
  std::string Start = absolutePath(Input.rsplit("-openmp-").first) + "-host-";
  std::vector<std::string> Found;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(sys::path::parent_path(Start), Status),
       End;
       !Status && Entry != End; Entry.increment(Status))
    if (StringRef Name = Entry->path();
        Name.starts_with(Start) && Name.ends_with(".bc"))
      Found.push_back(Name.str());
  return Found.size() == 1 ? Found.front() : "";
}

DeviceOptions CompilerProcess::optionsFor(StringRef Arch) const {
  DeviceOptions Options = Driver.optionsFor(Arch);
  if (Options.Unread.empty() || Own.Tool != Tool::Job)
    return Options;
  // Some of the driver's options could not be read. The job's own arguments
  // show a part of them.
  DeviceOptions OfJob = Own.optionsFor(Arch);
  Options.Level = Options.OpenMPLinkLevel = OfJob.Level;
  Options.PtxasLevel = OfJob.PtxasLevel;
  Options.DebugReplacesLevel = OfJob.DebugReplacesLevel;
  Options.IsRelocatable = OfJob.IsRelocatable;
  Options.LinksOtherPtx |= OfJob.IsRelocatable;
  return Options;
}

std::string CompilerProcess::source(StringRef ModuleSource) const {
  if (isLinker())
    return "";
  // flang gives every module this name.
  if (ModuleSource == "FIRModule")
    ModuleSource = "";
  if (!isFrontEnd() ||
      (isSourceFile(ModuleSource) && sys::fs::is_regular_file(ModuleSource)))
    return ModuleSource.str();
  // A job's input is its last argument.
  StringRef Input =
      Own.Tool == Tool::Job ? StringRef(Own.words().back()) : ModuleSource;
  std::string Found = Driver.sourceOf(Input);
  return !Found.empty() ? Found
                        : (ModuleSource.empty() ? Input : ModuleSource).str();
}

Origin CompilerProcess::originOf(StringRef Source) const {
  for (const CompileCommand::Source &S : Driver.Sources)
    if (S.Path == Source)
      return S.Origin;
  return {};
}

std::vector<CompileCommand> CompilerProcess::linkCommands() const {
  assert(isLinker() && "only a linker has a driver of this kind");
  // For example, flang runs clang-linker-wrapper, which runs clang and so lld.
  std::vector<CompileCommand> Commands = {Own};
  for (std::string Process = parentOf("self"); !Process.empty();
       Process = parentOf(Process)) {
    CompileCommand Next = commandOf(Process);
    if (Next.Tool != Tool::Driver && Next.Tool != Tool::Linker)
      break;
    Commands.push_back(std::move(Next));
  }
  return Commands;
}

bool CompilerProcess::isLinkInsideCompile() const {
  if (!isLinker())
    return false;
  std::vector<CompileCommand> Commands = linkCommands();
  return any_of(Commands,
                [](const CompileCommand &C) {
                  return is_contained(C.words(), "--emit-fatbin-only");
                }) &&
         Commands.back().endsInHostJob(/*IsHip=*/true) &&
         any_of(Commands.back().passPlugins(), isOurLoader);
}
