#include "Command/CompilerCall.h"
#include "Source/SourceLocator.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <sys/stat.h>

using namespace llvm;
using namespace occ;

static std::vector<std::string> withResponseFiles(ArrayRef<std::string> Words) {
  SmallVector<const char *> Expanded;
  for (const std::string &Word : Words)
    // Reading a pipe would take its text away from the compiler.
    if (Word[0] != '@' || sys::fs::is_regular_file(Word.substr(1)))
      Expanded.push_back(Word.c_str());
  BumpPtrAllocator Memory;
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Expanded));
  return {Expanded.begin(), Expanded.end()};
}

static std::string toolchainOf(StringRef Compiler) {
  ErrorOr<std::string> Path = sys::findProgramByName(Compiler);
  SmallString<256> Real;
  if (!Path || sys::fs::real_path(*Path, Real))
    return "";
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

static std::optional<unsigned> optLevelOf(StringRef Level) {
  if (Level == "s" || Level == "z")
    return 2;
  if (Level == "fast")
    return 3;
  if (Level.size() == 1 && isDigit(Level[0]))
    return std::min(Level[0] - '0', 3);
  return std::nullopt;
}

CompilerCall::CompilerCall(ArrayRef<std::string> Command) {
  static constexpr StringLiteral OutputFlags[] = {"-o", "--output",
                                                  "--output-file"};
  static constexpr StringLiteral StopFlags[] = {
      "-c",         "-S",        "-E",
      "-M",         "-MM",       "-fsyntax-only",
      "--compile",  "-dc",       "-dw",
      "-ptx",       "--ptx",     "-cubin",
      "--cubin",    "-fatbin",   "--fatbin",
      "--device-c", "--device-w"};
  Toolchain = toolchainOf(Command.front());
  std::vector<std::string> Words = withResponseFiles(Command.drop_front());
  bool HasOutput = false;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    auto [Flag, Value] = Word.split('=');
    if (is_contained(OutputFlags, Flag)) {
      HasOutput = true;
      Outputs.push_back(Flag == Word && I + 1 < Words.size() ? Words[++I]
                                                             : Value.str());
    } else if (Word == "-I" && I + 1 < Words.size()) {
      IncludeFolders.push_back(Words[++I]);
    } else if (Word.consume_front("-I")) {
      IncludeFolders.push_back(Word.str());
    } else if (Word.consume_front("-o")) {
      Outputs.push_back(Word.str());
    } else if (Word.consume_front("-O")) {
      if (std::optional<unsigned> Level = optLevelOf(Word))
        OptLevel = Level;
    } else if (is_contained(StopFlags, Word)) {
      Links = false;
    } else if (!Word.starts_with("-") && isSourceFile(Word)) {
      Sources.push_back(Word.str());
    }
  }

  if (!HasOutput && Links)
    Outputs.emplace_back("a.out");
  if (!HasOutput && !Links)
    for (StringRef Source : Sources)
      for (StringRef Ending :
           {".o", ".s", ".bc", ".ll", ".ptx", ".cubin", ".fatbin"})
        Outputs.push_back((sys::path::stem(Source) + Ending).str());
  Before = stampOutputs();
}

StringMap<CompilerCall::Stamp> CompilerCall::stampOutputs() const {
  StringMap<Stamp> Stamps;
  for (const std::string &Path : Outputs) {
    struct stat Status = {};
    if (Path != "-" && ::stat(Path.c_str(), &Status) == 0 &&
        S_ISREG(Status.st_mode))
      Stamps[Path] = {int64_t(Status.st_ino), Status.st_size,
                      Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec};
  }
  return Stamps;
}

std::vector<std::string> CompilerCall::written() const {
  std::vector<std::string> Paths;
  for (const auto &[Path, Now] : stampOutputs())
    if (Before.lookup(Path) != Now)
      Paths.push_back(Path.str());
  sort(Paths);
  return Paths;
}
