#include "Modules/ModuleObjects.h"
#include "Object/HostFile.h"
#include "Source/Names.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;
namespace fs = sys::fs;
namespace path = sys::path;

static bool haveSameCode(StringRef A, StringRef B) {
  return readPieces(A).digest() == readPieces(B).digest();
}

ModuleObjects::Found ModuleObjects::check(const std::string &Object,
                                          StringRef Module,
                                          const std::string &ModFile) {
  auto Refuse = [&](const std::string &Why) {
    return Found{Object, shortPath(Object) + " was not used, because " + Why};
  };
  // A .mod file holds only the interface, so its text cannot tell two builds
  // apart. An object is taken to belong to the nearest .mod file.
  auto Nearness = [&](StringRef File) {
    return std::make_pair(sharedDepth(Object, File),
                          path::parent_path(File) == path::parent_path(Object));
  };
  for (const std::string &Other : Tree.modFilesNamed(path::filename(ModFile)))
    if (Nearness(Other) > Nearness(ModFile) && !fs::equivalent(Other, ModFile))
      return Refuse("it belongs to " + shortPath(Other) +
                    ", and the compile reads " + shortPath(ModFile));

  if (!Tree.areOfOneBuild(Object, ModFile))
    return Refuse("the compile reads " + shortPath(ModFile) +
                  ", which is from another build");
  // The compiler writes a module's .mod file before its object.
  std::vector<std::string> Inputs = {ModFile};
  for (const std::string &Source : Tree.sourcesOf(Object, Module))
    append_range(Inputs, Tree.withIncludes(Source));
  for (const std::string &Input : Inputs)
    if (timeOfFile(Object) < timeOfFile(Input))
      return Refuse("it is older than " + shortPath(Input));
  return {Object, "", /*HasSource=*/Inputs.size() > 1};
}

ModuleObjects::Found ModuleObjects::find(StringRef Symbol) {
  StringRef Module = fortranModuleOf(Symbol);
  if (Module.empty())
    return {};
  std::string ModName = Module.str() + ".mod", ModFile;
  for (const std::string &Folder : Options.ModuleFolders)
    if (std::string Path = absolutePath(ModName, Folder);
        ModFile.empty() && fs::is_regular_file(Path))
      ModFile = Path;
  if (ModFile.empty())
    return {};

  // Most objects are named after their modules, so try those first. If none is
  // usable and has a source, try the others: the source may have been renamed.
  std::vector<Found> Holders;
  for (bool ByName : {true, false}) {
    for (const std::string &Object : Tree.objectsNear(ModFile)) {
      if (path::filename(Object).contains_insensitive(Module) != ByName ||
          !Tree.defines(Object, Symbol))
        continue;
      auto [Entry, IsNew] =
          Judged.try_emplace((Twine(Object) + "/" + ModName).str());
      if (IsNew)
        Entry->second = check(Object, Module, ModFile);
      Holders.push_back(Entry->second);
    }
    if (any_of(Holders, [](const Found &F) { return F.HasSource; }))
      break;
  }
  if (Holders.empty())
    return {};

  // If a tree holds two builds, prefer the build that this compile writes to,
  // even if that build's object is stale.
  std::string Output =
      absolutePath(Options.Output.empty() ? "a.o" : Options.Output);
  auto Rank = [&](const Found &F) {
    return std::make_tuple(
        sharedDepth(F.Path, ModFile) + sharedDepth(F.Path, Output),
        -int(count(F.Path, '/')), F.Refusal.empty(), F.HasSource);
  };
  sort(Holders, [&](const Found &A, const Found &B) {
    return std::make_pair(Rank(A), B.Path) > std::make_pair(Rank(B), A.Path);
  });
  const Found &Best = Holders.front();
  if (!Best.Refusal.empty())
    return {"", Best.Refusal};
  // Nearness is no proof. A rival with different code is ruled out only if it
  // was refused, or if it ranks lower and lies in another build.
  for (const Found &Rival : drop_begin(Holders))
    if (Rival.Refusal.empty() && !haveSameCode(Best.Path, Rival.Path) &&
        (Rank(Rival) == Rank(Best) || !Tree.isInOtherBuild(Rival.Path)))
      return {"", "neither " + shortPath(Best.Path) + " nor " +
                      shortPath(Rival.Path) +
                      " was used, because both hold the module " +
                      Module.str()};
  return Best;
}
