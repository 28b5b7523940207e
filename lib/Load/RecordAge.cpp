#include "Load/RecordAge.h"
#include "Load/FinalImages.h"
#include "Record/RecordsFolder.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace occ;

/// Returns the first hash of a final image in \p Path that \p IsWanted accepts.
static std::string findImage(StringRef Path,
                             function_ref<bool(StringRef)> IsWanted) {
  std::string Found;
  forEachFinalImage(readPieces(Path).Pieces, [&](const FactList &Facts) {
    if (std::string Hash = hashOfKernels(Facts); IsWanted(Hash))
      Found = Hash;
    return Found.empty();
  });
  return Found;
}

std::string occ::hashOfFirstImage(StringRef Path) {
  return findImage(Path, [](StringRef) { return true; });
}

RecordAge occ::ageOf(const BuildStep &Step, StringRef Path) {
  RecordAge Age;
  auto Find = [&](StringRef Named) {
    std::string Found = absolutePath(Named, Step.Directory);
    return !Named.empty() && !Step.Directory.empty() &&
                   sys::fs::is_regular_file(Found)
               ? Found
               : "";
  };
  Age.Output = Find(Step.Output);
  for (const FileDigest &Object : Step.Objects)
    if (std::string Found = Find(Object.Path);
        !Found.empty() && readPieces(Found).digest() != Object.Digest)
      Age.ChangedObjects.push_back(Found);

  // A compiler cache can give the same object for an edited source, and writes
  // no record. Only the files' times show whether such a rebuild took place.
  bool WasRebuilt = false;
  std::vector<std::string> Later;
  for (const FileDigest &Source : Step.Sources) {
    std::string Found = Find(Source.Path);
    if (Found.empty())
      continue;
    bool IsLater = timeOfFile(Found) > timeOfFile(Age.Output);
    bool Differs = digestOfFile(Found) != Source.Digest;
    if (IsLater)
      (Differs ? Age.EditedSources : Later).push_back(Found);
    WasRebuilt |= Differs && !IsLater;
  }
  if (Age.Output.empty())
    return Age;
  if (!Step.OutputDigest.empty())
    Age.OutputChanged = digestOfFile(Age.Output) != Step.OutputDigest;
  else if (!Step.OutputHash.empty())
    Age.OutputChanged = findImage(Age.Output, [&](StringRef Hash) {
                          return Hash == Step.OutputHash;
                        }).empty();
  else if (!Step.Sources.empty())
    Age.OutputChanged = WasRebuilt;
  else
    // Without any digest in the record, only the files' times can tell.
    Age.OutputChanged = std::min(timeOfFile(Find(Step.Source)),
                                 timeOfFile(Age.Output)) > timeOfFile(Path);
  // The digests are of an older compile, so any newer source counts as edited.
  if (Age.OutputChanged && !Step.Source.empty())
    append_range(Age.EditedSources, Later);
  return Age;
}
