#include "LinkSources.h"
#include "Source/Languages.h"
#include "Source/Names.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace occ;

static std::vector<std::string> sourcesIn(StringRef Folder) {
  std::vector<std::string> Sources;
  std::error_code Status;
  for (sys::fs::directory_iterator Entry(Folder, Status), End;
       !Status && Entry != End; Entry.increment(Status))
    if (isSourceFile(Entry->path()))
      Sources.push_back(Entry->path());
  sort(Sources);
  return Sources;
}

/// The likeliest first.
static std::vector<std::string> foldersAround(const CompileCommand &Link) {
  std::vector<std::string> Folders = {"."};
  for (const CompileCommand::Source &Named : Link.Sources)
    Folders.push_back(absolutePath(sys::path::parent_path(Named.Path)));
  append_range(Folders, usualSourceFolders());
  append_range(Folders, Link.includeFolders());
  return Folders;
}

std::vector<std::string> occ::sourcesOfLink(const FactList &Kernels,
                                            const CompileCommand &Link) {
  // Older compilers keep only the low 32 bits of the inode number.
  std::set<uint32_t> Wanted;
  for (const KernelFacts &F : Kernels)
    if (DecodedSymbol D = decodeSymbol(F.Symbol); D.FileId && !D.FileIsGone &&
                                                  F.From == Evidence::InputIR &&
                                                  F.Where.File.empty())
      Wanted.insert(*D.FileId);

  // A region can be in a file that one of these includes or names in a line
  // marker.
  std::vector<std::string> Sources = sourcesIn(".");
  auto TakeIfWanted = [&](const std::string &Path) {
    if (sys::fs::UniqueID Id; isSourceFile(Path) &&
                              !sys::fs::getUniqueID(Path, Id) &&
                              Wanted.erase(Id.getFile()))
      Sources.push_back(shortPath(Path));
    return !Wanted.empty();
  };
  if (!Wanted.empty())
    forEachFileUnder(foldersAround(Link), TakeIfWanted);
  // The folders under this one need not belong to the build.
  if (!Wanted.empty())
    for_each(sourcesIn(".."), TakeIfWanted);
  return Sources;
}
