#include "Kernel/SourceLocator.h"
#include "Kernel/Names.h"
#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;

bool occ::isSourceFile(StringRef Path) {
  static constexpr StringLiteral Endings[] = {
      ".c",   ".cc",    ".cpp", ".cxx", ".c++", ".cu",  ".hip",
      ".cl",  ".clcpp", ".f",   ".for", ".ftn", ".fpp", ".f77",
      ".f90", ".f95",   ".f03", ".f08", ".cuf"};
  return is_contained(Endings, sys::path::extension(Path).lower());
}

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Drops a comment, a string or a preprocessor line from the front of C text.
static bool skipNonCode(StringRef &Text) {
  if (Text.starts_with("/*")) {
    Text = Text.drop_front(2).split("*/").second;
  } else if (Text.starts_with("//") || Text.front() == '#') {
    size_t End = Text.find('\n');
    while (End != StringRef::npos &&
           Text.take_front(End).rtrim('\r').ends_with("\\"))
      End = Text.find('\n', End + 1);
    Text = Text.substr(End);
  } else if (Text.front() == '"' || Text.front() == '\'') {
    size_t End = 1;
    while (End < Text.size() && Text[End] != Text.front() && Text[End] != '\n')
      End += Text[End] == '\\' ? 2 : 1;
    Text = Text.substr(End + 1);
  } else {
    return false;
  }
  return true;
}

/// Calls \p Found with the name and line of each kernel that C text defines.
static void findDefinitions(StringRef Source,
                            function_ref<void(StringRef, unsigned)> Found) {
  static constexpr StringLiteral Markers[] = {"__global__", "__kernel",
                                              "kernel", "global"};
  StringRef Text = Source, Word, Name;
  const char *Counted = Source.begin();
  unsigned Line = 1, Depth = 0;
  bool InKernel = false;
  while (!Text.empty()) {
    if (skipNonCode(Text))
      continue;
    if (StringRef Next = Text.take_while(isWordCharacter); !Next.empty()) {
      Text = Text.drop_front(Next.size());
      InKernel |= is_contained(Markers, Next);
      Word = Next;
      continue;
    }
    char C = Text.front();
    Text = Text.drop_front();
    if (C == '(' && Depth++ == 0 && InKernel && !Word.starts_with("__"))
      Name = Word;
    else if (C == ')' && Depth)
      --Depth;
    if (Depth || (C != '{' && C != ';' && C != '}'))
      continue;
    if (C == '{' && !Name.empty() && Name.begin() >= Counted) {
      Line += std::count(Counted, Name.begin(), '\n');
      Counted = Name.begin();
      Found(Name, Line);
    }
    InKernel = false;
    Name = "";
  }
}

namespace {
class SourceSet {
  ArrayRef<std::string> IncludeFolders;
  std::set<sys::fs::UniqueID> Seen;

  void addIncludes(StringRef Path, StringRef Text) {
    for (StringRef Line : split(Text, '\n')) {
      Line = Line.ltrim();
      // Line markers too: CMake compiles a preprocessed copy of Fortran files.
      bool IsDirective = Line.consume_front("#");
      Line = Line.ltrim();
      bool IsMarker = IsDirective && !Line.empty() &&
                      (Line.starts_with("line") || isDigit(Line.front()));
      size_t Quote = Line.find_first_of("\"'");
      if (Quote == StringRef::npos ||
          !(IsMarker || Line.starts_with_insensitive("include")))
        continue;
      StringRef Name = Line.drop_front(Quote + 1).split(Line[Quote]).first;
      if (IsMarker || sys::path::is_absolute(Name)) {
        add("", Name);
        continue;
      }
      if (add(sys::path::parent_path(Path), Name))
        continue;
      for (const std::string &Folder : IncludeFolders)
        if (add(Folder, Name))
          break;
    }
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
  // Older compilers keep only the low 32 bits of the inode number.
  std::map<uint32_t, std::vector<Kernel *>> ByInode;
  StringMap<std::vector<Kernel *>> ByName;
  for (Kernel &K : Kernels) {
    if (!K.Where.File.empty())
      continue;
    DecodedSymbol D = decodeSymbol(K.Symbol);
    if (D.FileId)
      ByInode[*D.FileId].push_back(&K);
    else if (!D.IsRegion)
      ByName[unqualified(D.Name).split('<').first].push_back(&K);
  }
  if (ByInode.empty() && ByName.empty())
    return;

  SourceSet Set(IncludeFolders);
  for (const std::string &Source : Sources)
    Set.add("", Source);
  StringMap<std::vector<SourceLine>> Definitions;
  Set.forEach([&](const SourceSet::File &File, StringRef Text) {
    if (auto Found = ByInode.find(File.Inode); Found != ByInode.end())
      for (Kernel *K : Found->second)
        K->Where.File = File.Path;
    if (!ByName.empty())
      findDefinitions(Text, [&](StringRef Name, unsigned Line) {
        if (ByName.contains(Name))
          Definitions[Name].push_back({File.Path, Line});
      });
  });

  for (const auto &[Name, Places] : Definitions) {
    // Overloads and #if branches: the file may still be beyond doubt.
    const SourceLine &First = Places.front();
    if (all_of(Places, [&](const auto &P) { return P.File == First.File; }))
      for (Kernel *K : ByName[Name])
        K->Where = {First.File, Places.size() == 1 ? First.Line : 0};
  }
}
