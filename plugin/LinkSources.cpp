// A link is not told its source files. But an OpenMP kernel's symbol identifies
// its source, so that file can be found in the folders around the build.

#include "LinkInputs.h"
#include "Source/Names.h"
#include "Source/SourceFolders.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

/// The folders that may hold the link's sources, the likeliest first.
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
  InodeSearch Search;
  for (const KernelFacts &F : Kernels)
    if (DecodedSymbol D = decodeSymbol(F.Symbol); D.FileId && !D.FileIsGone &&
                                                  F.From == Evidence::InputIR &&
                                                  F.Where.File.empty())
      Search.Wanted.insert(*D.FileId);

  Search.searchUnder(foldersAround(Link));
  // Do not descend from "..", whose other folders may not belong to the build.
  Search.searchIn("..");
  // Add the working directory's sources too. A region can be in a file that one
  // of them includes, or names in a line marker.
  std::vector<std::string> Sources = sourcesIn(".");
  append_range(Sources, Search.Found);
  return Sources;
}
