#include "Record/RecordsFolder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

static std::string fileNameFor(const RecordKey &Key) {
  constexpr size_t LongestStem = 100;
  MD5 Hash;
  Hash.update(absolutePath(Key.Source) + '\0' + absolutePath(Key.Output));
  StringRef Stem =
      sys::path::filename(Key.Source.empty() ? Key.Output : Key.Source);
  std::string Name =
      (Stem.take_front(LongestStem).ltrim(".-") + "-" +
       Hash.final().digest().substr(0, 12) + "." + Key.Arch + "." + Key.Stage)
          .str();
  for (char &C : Name)
    if (!isAlnum(C) && !StringRef(".+-").contains(C))
      C = '_';
  return Name + ".json";
}

Error occ::writeRecordFile(StringRef Folder, const RecordKey &Key,
                           ArrayRef<Kernel> Kernels) {
  if (std::error_code Status = sys::fs::create_directories(Folder))
    return failure("cannot make the records folder " + Folder + ": " +
                   Status.message());
  std::string Text;
  raw_string_ostream OS(Text);
  writeRecord(OS, Kernels, {absolutePath("."), Key.Source, {}, {}});
  return replaceFile(Folder + "/" + fileNameFor(Key), Text);
}
