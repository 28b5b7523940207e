#include "Load/BinaryLaunches.h"
#include "Launch/LaunchPlaces.h"
#include "Trial/Workers.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace occ;

void BinaryLaunches::add(const Piece &Launcher, bool IsInBuild) {
  bool IsProgram = Launcher.In == Host::Linked && Launcher.HostHasMain;
  Files.try_emplace(Launcher.Name, File{&Launcher, IsInBuild || IsProgram});
}

void BinaryLaunches::read(const Settings &S, const ProgressLine &Progress) {
  // Use batches, since a worker takes longer to start than to read an object.
  constexpr size_t Batch = 32;
  std::vector<File *> All;
  for (auto &Entry : Files)
    All.push_back(&Entry.second);
  Workers Installed;
  Progress.forEach(
      "reading launches", divideCeil(All.size(), Batch), [&](size_t I) {
        ArrayRef<File *> Some =
            ArrayRef(All).drop_front(I * Batch).take_front(Batch);
        Job J;
        J.Kind = JobKind::FindLaunches;
        J.Settings = S;
        // Let the worker read the file, as a library can be too large to copy.
        for (const File *F : Some)
          J.Inputs.push_back(
              {F->From->Name,
               sys::fs::is_regular_file(F->From->Name) ? "" : F->From->Bytes});
        JobResult Result = Installed.run(J, /*Producer=*/0);
        if (Result.Problem.empty())
          for (auto [F, Launches] : zip_equal(Some, Result.Launches))
            F->Launches = std::move(Launches);
      });
}

ArrayRef<HostLaunch> BinaryLaunches::of(StringRef Name) const {
  auto Found = Files.find(Name);
  return Found == Files.end() ? ArrayRef<HostLaunch>()
                              : ArrayRef(Found->second.Launches);
}

void BinaryLaunches::addTo(FactSet &Set) {
  auto Found = Files.find(Set.Input);
  if (Found == Files.end() || Found->second.Launches.empty())
    return;
  File &Host = Found->second;
  // A trial may have found these launches too. Drop its copy of them.
  erase_if(Set.Facts,
           [](const KernelFacts &F) { return F.From == Evidence::HostBinary; });
  for (KernelFacts &F : factsOfLaunches(Host.Launches, Set.Facts)) {
    Host.Own.insert(launchKey(F.Symbol));
    F.HasAllLaunches = Host.IsInBuild;
    Set.Facts.push_back(std::move(F));
  }
}

std::vector<ForeignLaunch> BinaryLaunches::foreign() const {
  std::vector<ForeignLaunch> Found;
  std::vector<StringRef> Names(Files.keys().begin(), Files.keys().end());
  sort(Names);
  for (StringRef Name : Names)
    if (const File &Host = Files.at(Name); Host.From->In == Host::Object)
      for (const HostLaunch &L : Host.Launches)
        if (!Host.Own.contains(L.Kernel))
          Found.push_back({L.Kernel, L.Site});
  return Found;
}
