#include "Record/RecordsFolder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
using namespace occ;

std::string occ::hashOfOutput(StringRef Bytes) {
  MD5 Hash;
  Hash.update(Bytes);
  return Hash.final().digest().str().str();
}

static std::string safeForFileName(std::string Name) {
  for (char &C : Name)
    if (!isAlnum(C) && !StringRef(".+-").contains(C))
      C = '_';
  return Name;
}

/// A record is called START ARCH END.
static std::string startOfName(const RecordKey &Key) {
  constexpr size_t LongestStem = 100, HashDigits = 12;
  // The temporary folder can differ from one link to the next.
  std::string Output = Key.Program.empty()
                           ? absolutePath(Key.Output)
                           : absolutePath(Key.Program) + '\0' +
                                 sys::path::filename(Key.Output).str();
  std::string Hash = hashOfOutput(absolutePath(Key.Source) + '\0' + Output);
  StringRef Stem =
      sys::path::filename(Key.Source.empty() ? Key.Output : Key.Source);
  return safeForFileName(Stem.take_front(LongestStem).ltrim(".-").str() + "-" +
                         Hash.substr(0, HashDigits) + ".");
}

static std::string endOfName(const RecordKey &Key) {
  return "." + Key.Stage + ".json";
}

static std::string pathOf(StringRef Folder, const RecordKey &Key,
                          StringRef Arch) {
  return Folder.str() + "/" + startOfName(Key) + safeForFileName(Arch.str()) +
         endOfName(Key);
}

Error occ::writeRecordFile(StringRef Folder, const RecordKey &Key,
                           StringRef Arch, ArrayRef<Kernel> Kernels,
                           const BuildStep &Step) {
  if (std::error_code Status = sys::fs::create_directories(Folder))
    return failure("cannot make the records folder " + Folder + ": " +
                   Status.message());
  std::string Text;
  raw_string_ostream OS(Text);
  writeRecord(OS, Kernels, Step);
  if (Error E = replaceFile(pathOf(Folder, Key, Arch), Text))
    return E;
  if (Key.Program.empty())
    return Error::success();
  // The first release named this link's record without the program. Left in the
  // folder, that one would be reported beside this one for good.
  return errorCodeToError(sys::fs::remove(
      pathOf(Folder, {Key.Source, Key.Output, Key.Stage}, Arch)));
}

Error occ::writeRecordFiles(StringRef Folder, const RecordKey &Key,
                            ArrayRef<Kernel> Kernels, const BuildStep &Step) {
  std::map<std::string, std::vector<Kernel>> ByArch;
  for (const Kernel &K : Kernels)
    ByArch[safeForFileName(K.Target.Arch)].push_back(K);
  std::string Start = startOfName(Key), End = endOfName(Key);
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Folder, Status), Last;
       !Status && Entry != Last; Entry.increment(Status))
    if (StringRef Arch = sys::path::filename(Entry->path());
        Arch.consume_front(Start) && Arch.consume_back(End))
      ByArch.try_emplace(Arch.str());
  for (const auto &[Arch, Some] : ByArch)
    if (Error E = writeRecordFile(Folder, Key, Arch, Some, Step))
      return E;
  return Error::success();
}
