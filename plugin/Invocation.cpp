#include "Invocation.h"
#include "Source/SourceLocator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;
using namespace occ;

Arguments::Arguments(StringRef Process) {
  auto Text = MemoryBuffer::getFileAsStream("/proc/" + Process + "/cmdline");
  if (Text && (*Text)->getBufferSize())
    for (StringRef Word : split((*Text)->getBuffer().drop_back(), '\0'))
      add(Word, 0);
}

void Arguments::add(StringRef Word, unsigned Depth) {
  constexpr unsigned Deepest = 16;
  if (!Word.starts_with("@")) {
    List.push_back(Word.str());
    return;
  }
  // A pipe has been drained, and opening it again would block.
  if (Depth < Deepest && sys::fs::is_regular_file(Word.drop_front()))
    if (auto File = MemoryBuffer::getFile(Word.drop_front())) {
      BumpPtrAllocator Allocator;
      StringSaver Saver(Allocator);
      SmallVector<const char *> Words;
      cl::TokenizeGNUCommandLine((*File)->getBuffer(), Saver, Words);
      for (const char *Inner : Words)
        add(Inner, Depth + 1);
      return;
    }
  IsComplete = false;
  List.push_back(Word.str());
}

bool Arguments::has(StringRef Flag) const { return is_contained(List, Flag); }

StringRef Arguments::lastOf(std::initializer_list<StringRef> Flags) const {
  for (StringRef Word : reverse(List))
    if (is_contained(Flags, Word))
      return Word;
  return "";
}

std::vector<std::string> Arguments::values(StringRef Flag) const {
  std::vector<std::string> Values;
  for (size_t I = 1; I < List.size(); ++I) {
    StringRef Word = List[I];
    if (Word == Flag && I + 1 < List.size())
      Values.push_back(List[++I]);
    else if (Word.consume_front(Flag) && Word.consume_front("="))
      Values.push_back(Word.str());
  }
  return Values;
}

std::string Arguments::value(StringRef Flag) const {
  std::vector<std::string> Values = values(Flag);
  return Values.empty() ? "" : Values.back();
}

std::optional<StringRef> Arguments::optimization() const {
  std::optional<StringRef> Level;
  for (size_t I = 1; I < List.size(); ++I) {
    StringRef Word = List[I];
    // These hand the next word to some other tool.
    if (Word.starts_with("-X") && Word != "-Xarch_device")
      ++I;
    else if (Word.consume_front("-O") && (Word.size() < 2 || Word == "fast"))
      Level = Word;
  }
  return Level;
}

static std::string programOf(StringRef Process) {
  SmallString<128> Path;
  return sys::fs::real_path("/proc/" + Process + "/exe", Path)
             ? ""
             : Path.str().str();
}

const Invocation &Invocation::get() {
  static const Invocation Current = [] {
    Invocation I;
    std::string Program = programOf("self"), Parent = itostr(getppid());
    StringRef Name = sys::path::filename(Program);
    I.Own = Arguments("self");
    I.Toolchain = sys::path::parent_path(sys::path::parent_path(Program));
    bool IsJob = I.Own.has("-cc1") || I.Own.has("-fc1");
    I.Driver =
        IsJob && programOf(Parent) == Program ? Arguments(Parent) : I.Own;
    I.IsLinker = Name.contains("lld") || Name.contains("link");
    I.IsFrontEnd = IsJob || (!I.IsLinker && Name.contains("lang"));
    return I;
  }();
  return Current;
}

std::string Invocation::source(StringRef ModuleSource) const {
  if (IsLinker)
    return "";
  // flang calls every module FIRModule.
  if (sys::fs::is_regular_file(ModuleSource) && isSourceFile(ModuleSource))
    return ModuleSource.str();
  if (!IsFrontEnd || Own.all().empty())
    return ModuleSource == "FIRModule" ? "" : ModuleSource.str();
  // A job's input comes last. With -save-temps it is named after the source.
  StringRef Input = Own.all().back(), Found;
  for (StringRef Word : Driver.all()) {
    if (Word.starts_with("-") || !isSourceFile(Word))
      continue;
    if (Word == Input)
      return Word.str();
    if (Found.empty() ||
        sys::path::filename(Input).starts_with(sys::path::stem(Word)))
      Found = Word;
  }
  return (Found.empty() ? ModuleSource : Found).str();
}

std::string Invocation::output() const {
  std::string Output = Driver.value("-o");
  for (StringRef Word : Driver.all())
    if (Output.empty() && Word.consume_front("-o") && Word.contains('.') &&
        !Word.contains('='))
      Output = Word;
  if (!IsLinker)
    return Output;
  // Drivers link into a temporary file such as /tmp/a.out.amdgcn-a7f26c.img.
  auto [Name, Random] = sys::path::stem(Output).rsplit('-');
  return Random.size() == 6 && all_of(Random, isHexDigit) ? Name.str() : Output;
}

std::vector<std::string> Invocation::includeFolders() const {
  std::vector<std::string> Folders = Own.values("-I");
  append_range(Folders, Own.values("-iquote"));
  for (StringRef Word : Own.all())
    if (Word.consume_front("-I") && !Word.empty())
      Folders.push_back(Word.str());
  return Folders;
}

bool Invocation::isRelocatable() const {
  StringRef Last =
      Own.lastOf({"-fgpu-rdc", "-fno-gpu-rdc", "-fcuda-rdc", "-fno-cuda-rdc"});
  return !Last.empty() && !Last.starts_with("-fno-");
}

bool Invocation::isFollowedByAnotherCompile() const {
  return StringRef(Own.value("-o")).ends_with(".tmp.bc");
}
