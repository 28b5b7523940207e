#include "Record/RecordsFolder.h"
#include "Record/RecordReader.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

static std::string hashOf(StringRef Bytes) {
  MD5 Hash;
  Hash.update(Bytes);
  return Hash.final().digest().str().str();
}

std::string occ::hashOfKernels(const FactList &Kernels) {
  std::vector<std::string> Lines;
  for (const KernelFacts &F : Kernels) {
    if (!givesRegisterCount(F.From))
      continue;
    std::string &Line = Lines.emplace_back(F.Symbol + " " + F.Target.Arch);
    const Resources &R = F.Resources;
    for (Count Value :
         {R.vectorRegisters(), R.SGPRs, R.SharedBytes, R.ScratchBytes,
          R.VGPRSpills, R.SGPRSpills, F.MaxBlockSize})
      Line += " " + utostr(Value.value_or(0));
  }
  sort(Lines);
  return hashOf(join(Lines, "\n"));
}

static std::string safeForFileName(std::string Name) {
  for (char &C : Name)
    if (!isAlnum(C) && !StringRef(".+-").contains(C))
      C = '_';
  return Name;
}

/// A record's file name is startOfName(), the target, and endOfName().
static std::string startOfName(const RecordKey &Key) {
  constexpr size_t LongestStem = 100, HashDigits = 12;
  std::string Output = absolutePath(Key.Output);
  StringRef Stem = Key.Source.empty() ? Key.Output : Key.Source;
  if (!Key.Program.empty()) {
    // A driver links once for each chip. HIP names that link's file after the
    // first object and the chip, and only the chip is the same next time.
    StringRef Temporary = sys::path::filename(Key.Output);
    size_t Chip = Temporary.rfind("gfx");
    Output = absolutePath(Key.Program) + '\0' +
             Temporary.substr(Chip == StringRef::npos ? 0 : Chip).str();
    Stem = Key.Program;
  }
  Stem = sys::path::filename(Stem);
  std::string Hash = hashOf(absolutePath(Key.Source) + '\0' + Output);
  return safeForFileName(Stem.take_front(LongestStem).ltrim(".-").str() + "-" +
                         Hash.substr(0, HashDigits) + ".");
}

static std::string endOfName(const RecordKey &Key) {
  return "." + Key.Stage + ".json";
}

std::string occ::recordPath(StringRef Folder, const RecordKey &Key,
                            StringRef Arch) {
  return Folder.str() + "/" + startOfName(Key) + safeForFileName(Arch.str()) +
         endOfName(Key);
}

std::vector<std::string> occ::recordedTargets(StringRef Folder,
                                              const RecordKey &Key) {
  std::vector<std::string> Targets;
  std::string Start = startOfName(Key), End = endOfName(Key);
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Folder, Status), Last;
       !Status && Entry != Last; Entry.increment(Status))
    if (StringRef Arch = sys::path::filename(Entry->path());
        Arch.consume_front(Start) && Arch.consume_back(End))
      Targets.push_back(Arch.str());
  return Targets;
}

bool occ::isRecordName(StringRef Path) {
  return Path.ends_with(".compile.json") || Path.ends_with(".link.json");
}

std::optional<Record> occ::recordIn(const std::string &Path) {
  auto File = expectedToOptional(readFile(Path));
  return File ? expectedToOptional(readRecord((*File)->getBuffer()))
              : std::nullopt;
}

void occ::forEachRecordOf(StringRef Folder, const RecordKey &Key,
                          function_ref<void(const Record &)> Visit) {
  for (const std::string &Arch : recordedTargets(Folder, Key))
    if (std::optional<Record> Read = recordIn(recordPath(Folder, Key, Arch)))
      Visit(*Read);
}

Error occ::removeRecordFile(StringRef Folder, const RecordKey &Key,
                            StringRef Arch) {
  return errorCodeToError(sys::fs::remove(recordPath(Folder, Key, Arch)));
}

Error occ::removeRecordFiles(StringRef Folder, const RecordKey &Key) {
  for (const std::string &Arch : recordedTargets(Folder, Key))
    if (Error E = removeRecordFile(Folder, Key, Arch))
      return E;
  return Error::success();
}

void occ::forEachCompileRecord(StringRef Folder,
                               function_ref<void(Record &, StringRef)> Visit) {
  forEachFileUnder({Folder.str()}, [&](const std::string &Path) {
    if (StringRef(Path).ends_with(".compile.json"))
      if (std::optional<Record> Read = recordIn(Path))
        Visit(*Read, Path);
    return true;
  });
}
