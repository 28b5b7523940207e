#include "Source/SourceLocator.h"
#include "Source/CompilerCode.h"
#include "Source/Languages.h"
#include "Source/Names.h"
#include "Source/SourceFolders.h"
#include "Source/SourceText.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

/// scanRoutines() must skip such a copy, or it would find each routine twice.
static bool isPreprocessedCopy(StringRef Text) {
  return Text.starts_with("# 0 ") || Text.starts_with("# 1 ") ||
         Text.starts_with("#line ");
}

namespace {
class SourceSet {
  ArrayRef<std::string> IncludeFolders;
  bool FollowsBrackets;
  std::set<sys::fs::UniqueID> Seen;

  void addIncludes(StringRef Path, StringRef Text) {
    findIncludes(Text, [&](StringRef Name, bool IsMarker) {
      if (IsMarker || sys::path::is_absolute(Name))
        add("", Name);
      else if (!add(sys::path::parent_path(Path), Name))
        for (const std::string &Folder : IncludeFolders)
          if (add(Folder, Name))
            break;
    });
    if (FollowsBrackets)
      findBracketIncludes(Text, [&](StringRef Name) {
        for (const std::string &Folder : IncludeFolders)
          if (!isInLibraryTree(absolutePath(Name, absolutePath(Folder))) &&
              add(Folder, Name))
            break;
      });
  }

public:
  struct File {
    std::string Path;
    uint64_t Inode;
  };
  std::vector<File> Files;

  explicit SourceSet(const SourceSearch &Search)
      : IncludeFolders(Search.IncludeFolders),
        FollowsBrackets(Search.FollowsBrackets) {
    for (const std::string &File : Search.Files)
      add("", File);
  }

  /// Adds the file if it is new. Returns whether the file exists.
  bool add(StringRef Folder, StringRef Name) {
    SmallString<128> Path(Folder);
    sys::path::append(Path, Name);
    sys::fs::file_status Status;
    if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
      return false;
    if (Seen.insert(Status.getUniqueID()).second)
      Files.push_back({sys::path::remove_leading_dotslash(Path).str(),
                       Status.getUniqueID().getFile()});
    return true;
  }

  void forEach(function_ref<void(const File &, StringRef Text)> Visit) {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t I = 0; I < Files.size(); ++I) {
      File Current = Files[I];
      auto Buffer = readFile(Current.Path);
      if (!Buffer) {
        consumeError(Buffer.takeError());
        continue;
      }
      Visit(Current, (*Buffer)->getBuffer());
      addIncludes(Current.Path, (*Buffer)->getBuffer());
    }
  }
};
} // namespace

namespace {
/// Finds each kernel's source file by inode number, by name or by line marker.
class Locator {
  struct Region {
    Kernel *K;
    DecodedSymbol Symbol;
    /// The files that have a region at this kernel's line.
    std::set<std::string> Candidates = {};
  };
  // Older compilers keep only the low 32 bits of the inode number.
  std::map<uint32_t, std::vector<Kernel *>> ByInode;
  StringMap<std::vector<Kernel *>> ByName, ByRoutine;
  std::multimap<unsigned, Region> GoneByLine;

  StringMap<std::vector<SourceLine>> Definitions;
  StringMap<std::set<std::string>> RoutineFiles;

  /// A line marker can name a file that does not exist. Only the markers can
  /// then tell which file a kernel's line belongs to.
  void scanMarkers(StringRef Text) {
    findRegions(Text, [&](StringRef File, unsigned Line) {
      for (auto &[Key, R] : make_range(GoneByLine.equal_range(Line)))
        if (!File.empty() && !sys::fs::exists(File) &&
            (R.Symbol.Name == "main" ||
             Text.contains_insensitive(
                 unqualified(R.Symbol.Name).split('<').first)))
          R.Candidates.insert(sys::path::remove_leading_dotslash(File).str());
    });
  }

  void scanRoutines(StringRef Path, StringRef Text) {
    auto Add = [&](StringRef Name, unsigned = 0) {
      if (std::string Key = Name.lower(); ByRoutine.contains(Key))
        RoutineFiles[Key].insert(Path.str());
    };
    // An included file, or one that was named after -x, can be in any language.
    Language Written = originOfFile(Path).Language;
    if (Written == Language::Fortran || Written == Language::Unknown)
      findProcedures(Text, Add);
    if (Written != Language::Fortran)
      findDefinitions(Text, /*OnlyKernels=*/false, Add);
  }

public:
  void want(Kernel &K) {
    DecodedSymbol D = decodeSymbol(K.Symbol);
    if (D.FileIsGone)
      GoneByLine.emplace(D.Line, Region{&K, D});
    else if (D.FileId)
      ByInode[*D.FileId].push_back(&K);
    else if (D.isRegion())
      ByRoutine[StringRef(D.Name).split(" (").first.lower()].push_back(&K);
    else
      ByName[unqualified(D.Name).split('<').first].push_back(&K);
    if (D.Scheme == Scheme::PGIOpenACC)
      ByName[K.Symbol].push_back(&K);
  }

  void scan(const SourceSet::File &File, StringRef Text) {
    if (auto Found = ByInode.find(File.Inode); Found != ByInode.end())
      for (Kernel *K : Found->second)
        K->Where.File = File.Path;
    if (!GoneByLine.empty())
      scanMarkers(Text);
    if (!ByName.empty())
      findDefinitions(Text, /*OnlyKernels=*/true,
                      [&](StringRef Name, unsigned Line) {
                        if (ByName.contains(Name))
                          Definitions[Name].push_back({File.Path, Line});
                      });
    if (!ByRoutine.empty() && !isPreprocessedCopy(Text))
      scanRoutines(File.Path, Text);
  }

  void conclude() {
    for (const auto &[Line, R] : GoneByLine)
      if (R.Candidates.size() == 1)
        R.K->Where.File = *R.Candidates.begin();
    for (const auto &[Name, Files] : RoutineFiles)
      if (Files.size() == 1)
        for (Kernel *K : ByRoutine[Name])
          K->Where.File = *Files.begin();
    for (const auto &[Name, Places] : Definitions) {
      // Overloads or #if branches leave the line in doubt. The file is still
      // known if all the definitions share it.
      const SourceLine &First = Places.front();
      if (all_of(Places, [&](const auto &P) { return P.File == First.File; }))
        for (Kernel *K : ByName[Name])
          K->Where = {First.File, Places.size() == 1 ? First.Line : 0};
    }
  }
};
} // namespace

/// Places \p Kernels in the compiled file. A region's line may belong to a
/// header that the search missed, so the file must have a region at that line.
static void fallBackTo(const std::string &Compiled,
                       ArrayRef<Kernel *> Kernels) {
  std::unique_ptr<MemoryBuffer> Text;
  if (sys::fs::is_regular_file(Compiled))
    consumeError(readFile(Compiled).moveInto(Text));
  std::map<unsigned, StringRef> FileAtLine;
  if (Text)
    findRegions(Text->getBuffer(), [&](StringRef File, unsigned Line) {
      FileAtLine.emplace(Line, File.empty() ? StringRef(Compiled) : File);
    });
  for (Kernel *K : Kernels) {
    DecodedSymbol D = decodeSymbol(K->Symbol);
    if (!Text || !D.FileId)
      K->Where.File = Compiled;
    else if (!D.FileIsGone)
      K->Where.File = FileAtLine[D.Line];
  }
}

SourceSearch occ::withSourcesOfBuilds(SourceSearch Search) {
  for (const std::string &Build : std::exchange(Search.Builds, {}))
    append_range(Search.Files, sourcesOfBuild(Build));
  return Search;
}

static void locateAmong(const SourceSearch &Search,
                        std::vector<Kernel *> &Unplaced) {
  if (Unplaced.empty() || Search.Files.empty())
    return;
  Locator Finder;
  for (Kernel *K : Unplaced)
    Finder.want(*K);
  SourceSet(Search).forEach([&](const SourceSet::File &File, StringRef Text) {
    Finder.scan(File, Text);
  });
  Finder.conclude();
  erase_if(Unplaced, [](const Kernel *K) { return !K->Where.File.empty(); });
}

static void locateAroundBuilds(const SourceSearch &Search,
                               std::vector<Kernel *> Unplaced) {
  InodeSearch ByInode;
  std::vector<std::pair<Kernel *, unsigned>> Regions;
  for (Kernel *K : Unplaced)
    if (DecodedSymbol D = decodeSymbol(K->Symbol); D.FileId && !D.FileIsGone) {
      ByInode.Wanted.insert(*D.FileId);
      Regions.emplace_back(K, D.Line);
    }
  for (const std::string &Build : Search.Builds) {
    ByInode.searchUnder(usualSourceFolders(Build));
    ByInode.searchUnder(absolutePath(Build + "/.."));
  }
  SourceSearch Wider = withSourcesOfBuilds(Search);
  append_range(Wider.Files, ByInode.Found);
  locateAmong(Wider, Unplaced);

  // The inode may have been reused since the build, so check the region's line.
  StringMap<std::set<unsigned>> Lines;
  for (auto [K, Line] : Regions) {
    auto [Entry, IsNew] = Lines.try_emplace(K->Where.File);
    std::set<unsigned> &Known = Entry->second;
    if (auto Text =
            IsNew ? expectedToOptional(readFile(K->Where.File)) : std::nullopt)
      findRegions((*Text)->getBuffer(),
                  [&](StringRef, unsigned At) { Known.insert(At); });
    if (!Known.count(Line))
      K->Where.File.clear();
  }
}

void occ::locateInSources(ArrayRef<Kernel *> Kernels,
                          const SourceSearch &Search) {
  std::vector<Kernel *> Unplaced = Kernels.vec();
  erase_if(Unplaced, [](const Kernel *K) { return !K->Where.File.empty(); });
  locateAmong(Search, Unplaced);
  if (!Unplaced.empty() && !Search.Compiled.empty())
    fallBackTo(Search.Compiled, Unplaced);
  else if (!Unplaced.empty() && !Search.Builds.empty())
    locateAroundBuilds(Search, Unplaced);
}

void occ::forEachSource(const SourceSearch &Search,
                        function_ref<void(StringRef, StringRef)> Visit) {
  SourceSet(Search).forEach([&](const SourceSet::File &File, StringRef Text) {
    Visit(File.Path, Text);
  });
}
