#include "Worker/ModuleObjects.h"
#include "Object/ElfView.h"
#include "Source/Languages.h"
#include "Source/Names.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;
namespace fs = sys::fs;
namespace path = sys::path;

/// The earliest time there is, if the file is not there.
static sys::TimePoint<> timeOf(const Twine &Path) {
  fs::file_status Status;
  return fs::status(Path, Status) ? sys::TimePoint<>()
                                  : Status.getLastModificationTime();
}

/// The host's code has a procedure under the same symbol as the device's.
static bool defines(StringRef Object, StringRef Symbol) {
  if (!fs::is_regular_file(Object))
    return false;
  auto File = expectedToOptional(readFile(Object));
  if (!File)
    return false;
  std::optional<ElfView> View =
      expectedToOptional(ElfView::create((*File)->getBuffer()));
  return View && !errorToBool(View->readSections()) &&
         !errorToBool(View->readSymbols()) &&
         any_of(View->Symbols, [&](const Elf::Sym &Entry) {
           return Entry.isDefined() && View->nameOf(Entry) == Symbol;
         });
}

static bool haveSameText(const Twine &A, const Twine &B) {
  auto First = expectedToOptional(readFile(A)),
       Second = expectedToOptional(readFile(B));
  return First && Second && (*First)->getBuffer() == (*Second)->getBuffer();
}

/// How many leading folders two absolute paths share.
static size_t sharedDepth(StringRef A, StringRef B) {
  return std::distance(
      path::begin(A),
      std::mismatch(path::begin(A), path::end(A), path::begin(B), path::end(B))
          .first);
}

const std::vector<std::string> &ModuleObjects::objectsNear(StringRef ModFile) {
  std::string OutputFolder = absolutePath(path::parent_path(Options.Output));
  // CMake keeps all its objects under the top of the build.
  std::string Top = folderAboveWith(OutputFolder, CMakeCache);
  std::vector<std::string> Roots = {OutputFolder,
                                    path::parent_path(ModFile).str(),
                                    Top.empty() ? absolutePath(".") : Top};
  auto [Entry, IsNew] = Listings.try_emplace(Roots);
  std::vector<std::string> &Objects = Entry->second;
  std::string Own = absolutePath(Options.Output);
  if (IsNew)
    forEachFileUnder(Roots, [&](const std::string &Path) {
      if (StringRef(Path).ends_with(".o") && Path != Own)
        Objects.push_back(Path);
      return true;
    });
  return Objects;
}

/// Builds call the object of state.f90 state.o or state.f90.o. Empty if there
/// is no such source in the folders that the command names.
std::string ModuleObjects::sourceOf(StringRef Object) const {
  std::vector<std::string> Folders = {path::parent_path(Object).str(),
                                      path::parent_path(Source).str()};
  append_range(Folders, Options.ModuleFolders);
  for (const std::string &Folder : Folders)
    for (StringRef Ending : {"", ".f90", ".F90", ".f", ".F", ".f95", ".F95",
                             ".f03", ".F03", ".f08", ".F08"})
      if (std::string Path = absolutePath((path::stem(Object) + Ending).str(),
                                          absolutePath(Folder));
          isSourceFile(Path) && fs::is_regular_file(Path))
        return Path;
  return "";
}

ModuleObjects::Found ModuleObjects::find(StringRef Symbol) {
  StringRef Module = fortranModuleOf(Symbol);
  if (Module.empty())
    return {};
  std::string ModName = Module.str() + ".mod", ModFile;
  for (const std::string &Folder : Options.ModuleFolders)
    if (ModFile.empty() && fs::is_regular_file(Folder + "/" + ModName))
      ModFile = absolutePath(Folder + "/" + ModName);
  if (ModFile.empty())
    return {};

  // The compiler writes a module's .mod file before its object.
  auto WhyNot = [&](const std::string &Object) -> std::string {
    std::string Beside = (path::parent_path(Object) + "/" + ModName).str();
    bool HasOwn = fs::is_regular_file(Beside);
    if (HasOwn && !haveSameText(Beside, ModFile))
      return "it belongs to " + shortPath(Beside) + ", and the compile reads " +
             shortPath(ModFile);
    for (const std::string &Before :
         {HasOwn ? Beside : ModFile, sourceOf(Object)})
      if (timeOf(Object) < timeOf(Before))
        return "it is older than " + shortPath(Before);
    return "";
  };
  auto IsNamesake = [&](StringRef Object) {
    return path::filename(Object).contains_insensitive(Module);
  };

  // Most objects are named after their modules. The others are opened only if
  // none of those serves, or if its source is gone and may have a new name.
  std::vector<std::string> Fit;
  std::string Refusal;
  sys::TimePoint<> Written = timeOf(ModFile);
  for (bool ByName : {true, false}) {
    for (const std::string &Object : objectsNear(ModFile)) {
      if (IsNamesake(Object) != ByName ||
          (!ByName && timeOf(Object) < Written) || !defines(Object, Symbol))
        continue;
      if (std::string Why = WhyNot(Object); Why.empty())
        Fit.push_back(Object);
      else if (Refusal.empty())
        Refusal = shortPath(Object) + " was not used, because " + Why;
    }
    if (any_of(Fit,
               [&](StringRef Object) { return !sourceOf(Object).empty(); }))
      break;
  }
  if (Fit.empty())
    return {"", Refusal};

  // Of two builds in one tree, the one that holds the output is meant.
  std::string Output =
      absolutePath(Options.Output.empty() ? "a.o" : Options.Output);
  auto Nearness = [&](StringRef Object) {
    return std::make_tuple(sharedDepth(Object, ModFile) +
                               sharedDepth(Object, Output),
                           -int(count(Object, '/')));
  };
  sort(Fit);
  stable_sort(
      Fit, [&](StringRef A, StringRef B) { return Nearness(A) > Nearness(B); });
  if (Fit.size() > 1 && Nearness(Fit[0]) == Nearness(Fit[1]) &&
      !haveSameText(Fit[0], Fit[1]))
    return {"", "neither " + shortPath(Fit[0]) + " nor " + shortPath(Fit[1]) +
                    " was used, because both hold the module " + Module.str()};
  return {Fit.front()};
}
