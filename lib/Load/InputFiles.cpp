#include "Load/InputFiles.h"
#include "Source/Languages.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace occ;
namespace fs = sys::fs;

namespace {
class Lister {
  std::map<fs::UniqueID, size_t> Files;
  std::set<fs::UniqueID> Folders, PassOver;

  void addFile(const std::string &Path, fs::UniqueID Id, bool IsNamed) {
    auto [Known, IsNew] = Files.try_emplace(Id, Result.Files.size());
    if (IsNew)
      Result.Files.push_back({Path, false});
    Result.Files[Known->second].IsNamed |= IsNamed;
  }

  void addFolder(const std::string &Folder, fs::UniqueID Id) {
    if (!Folders.insert(Id).second)
      return;
    std::vector<std::string> Entries;
    std::error_code Problem;
    for (fs::directory_iterator Entry(Folder, Problem), End;
         !Problem && Entry != End; Entry.increment(Problem))
      Entries.push_back(
          sys::path::remove_leading_dotslash(Entry->path()).str());
    if (Problem)
      Result.Errors.push_back(Folder + ": " + Problem.message());
    sort(Entries);
    for (const std::string &Path : Entries) {
      fs::file_status Status;
      // A link may dangle, and a running build removes files.
      if (fs::status(Path, Status) || PassOver.count(Status.getUniqueID()))
        continue;
      if (fs::is_directory(Status)) {
        // A link to a folder often leads out of the tree.
        if (sys::path::filename(Path) != ".git" && !fs::is_symlink_file(Path))
          addFolder(Path, Status.getUniqueID());
      } else if (fs::is_regular_file(Status)) {
        if (isSourceFile(Path))
          Result.Sources.push_back(Path);
        else if (!StringRef(Path).ends_with(".tmp"))
          addFile(Path, Status.getUniqueID(), /*IsNamed=*/false);
      }
    }
  }

public:
  InputListing Result;

  explicit Lister(ArrayRef<std::string> Unwanted) {
    for (const std::string &Path : Unwanted)
      if (fs::UniqueID Id; !fs::getUniqueID(Path, Id))
        PassOver.insert(Id);
  }

  void add(const std::string &Path) {
    fs::file_status Status;
    if (Path == "-")
      addFile(Path, {0, 0}, /*IsNamed=*/true);
    else if (std::error_code Problem = fs::status(Path, Status))
      Result.Errors.push_back(Path + ": " + Problem.message());
    else if (fs::is_directory(Status))
      addFolder(Path, Status.getUniqueID());
    else
      addFile(Path, Status.getUniqueID(), /*IsNamed=*/true);
  }
};
} // namespace

InputListing occ::listInputs(ArrayRef<std::string> Paths,
                             ArrayRef<std::string> PassOver) {
  Lister List(PassOver);
  for (const std::string &Path : Paths)
    List.add(Path);
  return std::move(List.Result);
}

Expected<std::unique_ptr<MemoryBuffer>> occ::readInput(StringRef Path,
                                                       bool AllowPipe) {
  if (AllowPipe && Path == "-") {
    auto Buffer = MemoryBuffer::getSTDIN();
    if (!Buffer)
      return failure("standard input: " + Buffer.getError().message());
    return std::move(*Buffer);
  }
  fs::file_status Status;
  if (!fs::status(Path, Status) && !fs::is_regular_file(Status) &&
      !(AllowPipe && Status.type() == fs::file_type::fifo_file))
    return failure(Path + ": it is not a regular file");
  return readFile(Path);
}
