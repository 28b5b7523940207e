#include "Modules/OtherFiles.h"
#include "Object/Containers.h"
#include "Object/HostFile.h"
#include "Source/Names.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "Support/Text.h"
#include <set>

using namespace llvm;
using namespace occ;

/// Skips unreadable parts, because another compile may be writing the object.
static std::vector<std::string> imagesIn(const FoundPieces &Object,
                                         Format Kind) {
  std::vector<std::string> Images;
  for (const Piece &Part : Object.Pieces)
    if (std::optional<Unpacked> Inside =
            expectedToOptional(unpack(Part.Bytes, "")))
      for (const DeviceImage &Image : Inside->Images)
        if (Image.Kind == Kind)
          Images.push_back(Image.Bytes.str());
  return Images;
}

void OtherFiles::gather(std::vector<std::string> Wanted, StringRef Arch,
                        Taker Take) {
  auto Open = [&](const std::string &Object) -> std::string {
    FileOfPieces File = readPieces(Object);
    std::vector<std::string> Inside = imagesIn(File, Kind);
    Answers.push_back(File.digest());
    for (std::string &Image : Inside) {
      if (auto Lacking = Take(Images.emplace_back(std::move(Image)))) {
        append_range(Wanted, *Lacking);
        Used.push_back({Object, File.digest()});
        return "";
      }
      Images.pop_back();
    }
    return shortPath(Object) +
           " was not used, because it has no device code for " + Arch.str() +
           " that can be read";
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Wanted.size(); ++I) {
    auto [Entry, IsNew] = BySymbol.try_emplace(Wanted[I]);
    ModuleObjects::Found &Found = Entry->second;
    if (IsNew) {
      Found = Objects.find(Wanted[I]);
      Asked.push_back(Wanted[I]);
      append_range(Answers,
                   ArrayRef<std::string>{Found.Path, Found.Refusal,
                                         Found.HasSource ? "has source" : ""});
    }
    if (Found.Path.empty())
      continue;
    if (!Opened.contains(Found.Path))
      Opened[Found.Path] = Open(Found.Path);
    if (std::string Refusal = Opened[Found.Path]; !Refusal.empty())
      Found = {"", Refusal};
  }
}

std::vector<Doubt>
OtherFiles::doubtsAbout(ArrayRef<std::string> Callees,
                        ArrayRef<std::string> Missing) const {
  std::set<std::string> Paths, Refusals;
  for (const auto &[Symbol, Found] : BySymbol) {
    if (Found.Path.empty() && Found.Refusal.empty())
      continue;
    if (!is_contained(Callees, Symbol) &&
        !is_contained(Missing, readableName(Symbol)))
      continue;
    if (Found.Path.empty())
      Refusals.insert(Found.Refusal);
    else
      Paths.insert(shortPath(Found.Path) +
                   (Found.HasSource
                        ? ""
                        : " (which may be stale: its source was not found)"));
  }
  std::vector<Doubt> Doubts;
  if (!Paths.empty())
    Doubts.push_back(
        {DoubtKind::UsedObjects,
         listText(std::vector<std::string>(Paths.begin(), Paths.end()))});
  for (const std::string &Why : Refusals)
    Doubts.push_back({DoubtKind::RefusedObject, Why});
  return Doubts;
}
