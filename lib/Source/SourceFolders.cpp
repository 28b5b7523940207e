#include "Source/SourceFolders.h"
#include "Source/Languages.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

std::vector<std::string> occ::sourcesIn(StringRef Folder) {
  std::vector<std::string> Sources;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Folder, Status), End;
       !Status && Entry != End; Entry.increment(Status))
    if (isSourceFile(Entry->path()))
      Sources.push_back(Entry->path());
  sort(Sources);
  return Sources;
}

std::vector<std::string> occ::sourcesOfBuild(StringRef Folder) {
  auto StemOf = [](StringRef Path) {
    return sys::path::filename(Path).split('.').first;
  };
  StringSet<> Built;
  forEachFileUnder(Folder.str(), [&](const std::string &Path) {
    Built.insert(StemOf(Path));
    return true;
  });
  std::vector<std::string> Sources;
  auto Take = [&](const std::string &Path) {
    if (isSourceFile(Path) && Built.contains(StemOf(Path)))
      Sources.push_back(shortPath(Path));
    return true;
  };
  for_each(sourcesIn(absolutePath(Folder.str() + "/..")), Take);
  forEachFileUnder(usualSourceFolders(Folder), Take);
  sort(Sources);
  return Sources;
}

bool InodeSearch::take(const std::string &Path) {
  if (sys::fs::UniqueID Id; isSourceFile(Path) &&
                            !sys::fs::getUniqueID(Path, Id) &&
                            Wanted.erase(Id.getFile()))
    Found.push_back(shortPath(Path));
  return !Wanted.empty();
}

void InodeSearch::searchUnder(ArrayRef<std::string> Folders) {
  if (!Wanted.empty())
    forEachFileUnder(Folders,
                     [&](const std::string &Path) { return take(Path); });
}

void InodeSearch::searchIn(StringRef Folder) {
  if (!Wanted.empty())
    for (const std::string &Path : sourcesIn(Folder))
      take(Path);
}
