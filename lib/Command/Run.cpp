// occ-remarks run: any compiler or linker, then remarks for what it wrote.

#include "Command/ChildProcess.h"
#include "Command/CommandLine.h"
#include "Command/Commands.h"
#include "Command/CompilerCall.h"
#include "Command/Output.h"
#include "Record/RecordsFolder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Views/Remark.h"
#include <csignal>
#include <cstring>
#include <map>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace occ;

/// Returns only if it fails, with the status that a shell would give.
static int execute(ArrayRef<std::string> Command) {
  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  execvp(Words[0], Words.data());
  int Cause = errno;
  printMessages("error", "cannot run " + Command[0] + ": " + strerror(Cause));
  return Cause == ENOENT ? 127 : 126;
}

static Error writeRecords(StringRef Folder, const CompilerCall &Call,
                          ArrayRef<std::string> Written,
                          ArrayRef<Kernel> Kernels) {
  std::map<std::string, std::vector<Kernel>> ByArch;
  for (const Kernel &K : Kernels)
    ByArch[K.Target.Arch].push_back(K);
  RecordKey Key;
  if (!Call.Links && Call.Sources.size() == 1)
    Key.Source = Call.Sources.front();
  Key.Output = Written.front();
  Key.Stage = Call.Links ? "link" : "compile";
  for (const auto &[Arch, Some] : ByArch) {
    Key.Arch = Arch;
    if (Error E = writeRecordFile(Folder, Key, Some))
      return E;
  }
  return Error::success();
}

static void remark(const CompilerCall &Call, ArrayRef<std::string> Written,
                   InputOptions Options, ArrayRef<std::string> BadSettings) {
  Options.AfterCompiler = true;
  Options.Toolchain = Call.Toolchain;
  Options.OptLevel = Call.OptLevel;
  Options.IncludeFolders = Call.IncludeFolders;
  append_range(Options.Sources, Call.Sources);
  LoadedKernels Loaded = loadKernels(Written, Options);
  // A configure probe may take any output as a failure.
  if (Loaded.Kernels.empty() && Loaded.Errors.empty())
    return;
  printMessages("warning", BadSettings);

  if (!Options.Settings.Quiet)
    for (const Kernel &K : Loaded.Kernels)
      std::ignore = writeAll(STDERR_FILENO, remarkLines(K));

  std::vector<std::string> Problems = std::move(Loaded.Errors);
  append_range(Problems, Loaded.Warnings);
  if (const std::string &Folder = Options.Settings.Records; !Folder.empty()) {
    // A record's paths build on the working directory, whatever the root.
    for (Kernel &K : Loaded.Kernels)
      if (!Options.SourceRoot.empty() && !K.Where.File.empty())
        K.Where.File = absolutePath(K.Where.File, Options.SourceRoot);
    if (Error E = writeRecords(Folder, Call, Written, Loaded.Kernels))
      Problems.push_back(toString(std::move(E)));
  }
  if (Problems.size() > 1)
    Problems[0] += " (and " + counted(Problems.size() - 1, "other problem") +
                   "; 'occ-remarks report' lists all)";
  printMessages("warning", ArrayRef(Problems).take_front(1));
}

Expected<int> occ::runCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("run", "[FLAGS] -- COMPILER ARGUMENTS...",
                   "Runs a compiler or linker untouched, then prints remarks "
                   "for the device code\nthat it wrote. Standard output, "
                   "signals and the exit status are the compiler's.\n\n"
                   "  make FC=\"occ-remarks run -- ftn\"\n");
  InputOptions Options;
  Line.addInputOptions(Options);
  Expected<bool> Proceed = Line.parse(Arguments, /*FlagsFirst=*/true);
  if (!Proceed)
    return Proceed.takeError();
  if (!*Proceed)
    return ExitFine;
  if (Line.Operands.empty())
    return Line.misuse("no compiler was given");

  CompilerCall Call(Line.Operands);
  Expected<ChildOutcome> Compiler =
      runInChild([&] { return execute(Line.Operands); });
  if (!Compiler)
    return Compiler.takeError();
  if (WIFSIGNALED(Compiler->Status))
    dieBy(WTERMSIG(Compiler->Status));
  std::vector<std::string> Written = Call.written();
  if (Compiler->Status != 0 || Compiler->Interruption || Written.empty())
    return WEXITSTATUS(Compiler->Status);

  // In a process of its own, so that not even a crash can fail the build.
  Expected<ChildOutcome> Remarks = runInChild([&] {
    signal(SIGCHLD, SIG_DFL);
    remark(Call, Written, Options, Line.Warnings);
    return 0;
  });
  if (!Remarks)
    printMessages("warning", toString(Remarks.takeError()));
  else if (Remarks->Interruption)
    dieBy(Remarks->Interruption);
  else if (Remarks->Status != 0)
    printMessages("warning", "no remarks for " + Written.front() +
                                 ": occ-remarks failed while reading it");
  return ExitFine;
}
