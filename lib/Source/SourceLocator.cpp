#include "Source/SourceLocator.h"
#include "Source/Names.h"
#include "Source/SourceText.h"
#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

static bool isFortran(StringRef Path) {
  StringRef Ending = sys::path::extension(Path);
  return Ending.starts_with_insensitive(".f") ||
         Ending.equals_insensitive(".cuf");
}

/// Its line numbers are those of the original, which is searched as well.
static bool isPreprocessedCopy(StringRef Text) {
  return Text.starts_with("# 0 ") || Text.starts_with("# 1 ") ||
         Text.starts_with("#line ");
}

namespace {
class SourceSet {
  ArrayRef<std::string> IncludeFolders;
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
  }

public:
  struct File {
    std::string Path;
    uint64_t Inode;
  };
  std::vector<File> Files;

  explicit SourceSet(ArrayRef<std::string> IncludeFolders)
      : IncludeFolders(IncludeFolders) {}

  /// Whether there is such a file.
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

  /// Visits each file, and after them the files that they include.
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

void occ::locateInSources(MutableArrayRef<Kernel> Kernels,
                          ArrayRef<std::string> Sources,
                          ArrayRef<std::string> IncludeFolders) {
  std::vector<Kernel *> Pointers;
  for (Kernel &K : Kernels)
    Pointers.push_back(&K);
  locateInSources(Pointers, Sources, IncludeFolders);
}

void occ::locateInSources(ArrayRef<Kernel *> Kernels,
                          ArrayRef<std::string> Sources,
                          ArrayRef<std::string> IncludeFolders) {
  // Older compilers keep only the low 32 bits of the inode number.
  std::map<uint32_t, std::vector<Kernel *>> ByInode;
  StringMap<std::vector<Kernel *>> ByName, ByRoutine;
  for (Kernel &K : make_pointee_range(Kernels)) {
    if (!K.Where.File.empty())
      continue;
    DecodedSymbol D = decodeSymbol(K.Symbol);
    if (D.FileId)
      ByInode[*D.FileId].push_back(&K);
    else if (!D.IsRegion)
      ByName[unqualified(D.Name).split('<').first].push_back(&K);
    else
      ByRoutine[StringRef(D.Name).split(" (").first.lower()].push_back(&K);
  }
  if (ByInode.empty() && ByName.empty() && ByRoutine.empty())
    return;

  SourceSet Set(IncludeFolders);
  for (const std::string &Source : Sources)
    Set.add("", Source);
  StringMap<std::vector<SourceLine>> Definitions;
  StringMap<std::set<std::string>> RoutineFiles;
  Set.forEach([&](const SourceSet::File &File, StringRef Text) {
    if (auto Found = ByInode.find(File.Inode); Found != ByInode.end())
      for (Kernel *K : Found->second)
        K->Where.File = File.Path;
    if (!ByName.empty())
      findDefinitions(Text, /*OnlyKernels=*/true,
                      [&](StringRef Name, unsigned Line) {
                        if (ByName.contains(Name))
                          Definitions[Name].push_back({File.Path, Line});
                      });
    if (ByRoutine.empty() || isPreprocessedCopy(Text))
      return;
    auto AddRoutine = [&](StringRef Name, unsigned = 0) {
      if (std::string Key = Name.lower(); ByRoutine.contains(Key))
        RoutineFiles[Key].insert(File.Path);
    };
    if (isFortran(File.Path))
      findProcedures(Text, AddRoutine);
    else
      findDefinitions(Text, /*OnlyKernels=*/false, AddRoutine);
  });

  for (const auto &[Name, Files] : RoutineFiles)
    if (Files.size() == 1)
      for (Kernel *K : ByRoutine[Name])
        K->Where.File = *Files.begin();

  for (const auto &[Name, Places] : Definitions) {
    // Overloads and #if branches: the file may still be beyond doubt.
    const SourceLine &First = Places.front();
    if (all_of(Places, [&](const auto &P) { return P.File == First.File; }))
      for (Kernel *K : ByName[Name])
        K->Where = {First.File, Places.size() == 1 ? First.Line : 0};
  }
}
