#include "Config/Expansion.h"
#include "Config/Options.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace occ;

namespace {
/// Makes LLVM's expansion treat a pipe or a device as a file that is not there.
class RegularFiles final : public vfs::ProxyFileSystem {
public:
  RegularFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
    if (Found && !Found->isRegularFile())
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return Found;
  }
};

struct Expander {
  BumpPtrAllocator Memory;
  RegularFiles Files;
  cl::ExpansionContext Context;

  explicit Expander(cl::TokenizerCallback Tokenize)
      : Context(Memory, Tokenize) {
    Context.setVFS(&Files);
  }
};
} // namespace

void ExpandedCommand::expandResponseFiles() {
  if (none_of(Words, [](StringRef Word) { return Word.starts_with("@"); }))
    return;
  Expander E(is_contained(Words, "--rsp-quoting=windows")
                 ? cl::TokenizeWindowsCommandLine
                 : cl::TokenizeGNUCommandLine);
  E.Context.setCurrentDir(Directory);
  SmallVector<const char *> Expanded;
  for (const std::string &Word : Words)
    Expanded.push_back(Word.c_str());
  // After an error, the file that caused it is still among the words.
  consumeError(E.Context.expandResponseFiles(Expanded));
  Words = std::vector<std::string>(Expanded.begin(), Expanded.end());
  copy_if(Words, std::back_inserter(Unread),
          [](StringRef Word) { return Word.starts_with("@"); });
}

namespace {
/// Finds a driver's configuration files, by the rules of "Configuration files"
/// in clang's manual.
struct ConfigSearch {
  std::string Directory;
  std::optional<std::string> UserFolder, SystemFolder;
  std::string DriverFolder;
  /// The target triple; empty for the driver's default.
  std::string Target;
  /// "clang", "clang++" or "flang": the mode in effect, and then the mode that
  /// the driver's name implies.
  SmallVector<StringRef, 2> Modes;
  bool UsesDefaults = true;
  std::vector<std::string> Named;

  ConfigSearch(ArrayRef<std::string> Words, StringRef DriverFolder)
      : DriverFolder(DriverFolder) {
    StringRef Name = sys::path::filename(Words.front());
    bool IsFlang = Name.contains("flang");
    Modes = {IsFlang ? "flang" : Name.contains("++") ? "clang++" : "clang"};
    // The name can start with a target, as in amdgcn-amd-amdhsa-clang.
    if (size_t End = Name.rfind(IsFlang ? "-flang" : "-clang");
        End != StringRef::npos)
      Target = Name.take_front(End);
    UsesDefaults = StringRef(getenv("CLANG_NO_DEFAULT_CONFIG")).empty();

    for (const Option &O : parseOptions(Words.drop_front())) {
      if (O.Is == Meaning::Config)
        Named.push_back(O.Value);
      else if (O.Is == Meaning::ConfigUserFolder)
        UserFolder = withHomeFolder(O.Value);
      else if (O.Is == Meaning::ConfigSystemFolder)
        SystemFolder = O.Value;
      else if (O.Is == Meaning::NoDefaultConfig)
        UsesDefaults = false;
      else if (O.Is == Meaning::Target)
        Target = O.Value;
      else if (O.Is == Meaning::DriverMode)
        Modes = {O.Value == "g++"     ? "clang++"
                 : O.Value == "flang" ? "flang"
                                      : "clang",
                 Modes.back()};
    }
  }

  SmallVector<StringRef, 3> folders() const {
    return {UserFolder ? *UserFolder : StringRef(),
            SystemFolder ? *SystemFolder : StringRef(), DriverFolder};
  }

  /// The files that the driver reads without being asked, in their order.
  std::vector<std::string> defaults() const {
    if (!UsesDefaults)
      return {};
    Expander E(cl::tokenizeConfigFile);
    SmallVector<StringRef, 3> Folders = folders();
    E.Context.setSearchDirs(Folders);
    std::vector<std::string> Found;
    auto Add = [&](const Twine &Name) {
      SmallString<128> Path;
      if (!E.Context.findConfigFile((Name + ".cfg").str(), Path))
        return false;
      Found.emplace_back(Path);
      return true;
    };
    std::string Name =
        Triple::normalize(Target.empty() ? LLVM_DEFAULT_TARGET_TRIPLE : Target);
    if (none_of(Modes,
                [&](StringRef Mode) { return Add(Name + "-" + Mode); })) {
      std::ignore = any_of(Modes, Add);
      Add(Name);
    }
    return Found;
  }

  /// A driver's default target, user folder and system folder are built in and
  /// cannot be seen. Returns the files that it would read with usual values.
  std::vector<std::string> possibleDefaults() const {
    std::vector<std::string> Found;
    StringRef Processor =
        StringRef(LLVM_DEFAULT_TARGET_TRIPLE).split('-').first;
    for (const char *System : {"/etc/clang", "/etc/clang/" OCC_LLVM_MAJOR})
      for (const char *Vendor : {"pc", "unknown", "redhat", "suse", "conda"}) {
        ConfigSearch Guess = *this;
        Guess.UserFolder =
            UserFolder.value_or(withHomeFolder("~/.config/clang"));
        Guess.SystemFolder = SystemFolder.value_or(System);
        if (Target.empty())
          Guess.Target = (Processor + "-" + Vendor + "-linux-gnu").str();
        append_range(Found, Guess.defaults());
      }
    return Found;
  }

  /// Returns the file's options; absent if it is missing or unreadable.
  std::optional<std::vector<std::string>> read(StringRef Name) const {
    Expander E(cl::tokenizeConfigFile);
    SmallVector<StringRef, 3> Folders = folders();
    E.Context.setCurrentDir(Directory);
    E.Context.setSearchDirs(Folders);
    SmallString<128> Path;
    SmallVector<const char *> Words;
    if (!E.Context.findConfigFile(Name, Path) ||
        errorToBool(E.Context.readConfigFile(Path, Words)))
      return std::nullopt;
    // Drop the words that start with '$', which are only for the linker.
    erase_if(Words, [](StringRef Word) { return Word.starts_with("$"); });
    return std::vector<std::string>(Words.begin(), Words.end());
  }
};
} // namespace

void ExpandedCommand::addConfigFiles(StringRef DriverFolder) {
  ConfigSearch Search(Words, DriverFolder);
  Search.Directory = Directory;
  std::vector<std::string> Files = Search.defaults(), Added;
  for (const std::string &File : Search.possibleDefaults())
    if (!is_contained(Files, File) && !is_contained(Unread, File))
      if (auto Inside = Search.read(File);
          Inside && any_of(parseOptions(*Inside), [](const Option &O) {
            return changesDeviceCode(O.Is);
          }))
        Unread.push_back(File);

  append_range(Files, Search.Named);
  for (const std::string &File : Files)
    if (auto Inside = Search.read(File))
      append_range(Added, *Inside);
    else
      Unread.push_back(File);
  Words.insert(Words.begin() + 1, Added.begin(), Added.end());
}
