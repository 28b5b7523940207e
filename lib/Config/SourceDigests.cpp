#include "Config/SourceDigests.h"
#include "Source/Languages.h"
#include "Source/SourceLocator.h"
#include "Source/SourceText.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include <set>

using namespace llvm;
using namespace occ;

std::vector<FileDigest> occ::digestSources(std::vector<std::string> Sources,
                                           const CompileCommand &Command) {
  std::vector<FileDigest> Files;
  std::set<std::string> Modules;
  bool IsFortran = any_of(Sources, [](StringRef Path) {
    return originOfFile(Path).Language == Language::Fortran;
  });
  forEachSource({std::move(Sources), Command.includeFolders(), ""},
                [&](StringRef Path, StringRef Text) {
                  Files.push_back({Path.str(), digestOfBytes(Text)});
                  if (IsFortran)
                    findUsedModules(Text, [&](StringRef Name) {
                      Modules.insert(Name.str());
                    });
                });
  std::vector<std::string> Folders = Command.optionsFor("").ModuleFolders;
  for (const std::string &Name : Modules)
    for (const std::string &Folder : Folders) {
      std::string Path = absolutePath(Name + ".mod", absolutePath(Folder));
      if (std::string Digest = digestOfFile(Path); !Digest.empty()) {
        Files.push_back({shortPath(Path), Digest});
        break;
      }
    }
  return Files;
}
