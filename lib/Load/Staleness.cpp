#include "Load/Staleness.h"
#include "Analysis/Evaluate.h"
#include "Compare/Judge.h"
#include "Record/RecordsFolder.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;
using namespace occ;

static bool isLink(const BuildStep &Step) { return Step.Source.empty(); }

/// "a.o", or "a.o and 2 more files".
static std::string filesText(ArrayRef<std::string> Paths) {
  return shortPath(Paths.front()) +
         (Paths.size() > 1 ? " and " + counted(Paths.size() - 1, "more file")
                           : "");
}

static std::string remedyFor(const BuildStep &Step) {
  return isLink(Step) ? "link " + Step.Output + " again"
                      : "compile " + Step.Source + " again";
}

static std::vector<std::string> objectsOf(const BuildStep &Step) {
  std::vector<std::string> Paths;
  Paths.reserve(Step.Objects.size());
  for (const FileDigest &Object : Step.Objects)
    Paths.push_back(absolutePath(Object.Path, Step.Directory));
  return Paths;
}

/// Whether a trial of \p Objects gives some kernel fewer waves, more spills or
/// more scratch than it has in \p Program, in every alternative of that kernel.
static bool hasGotWorse(const std::string &Program,
                        ArrayRef<std::string> Objects, InputOptions How) {
  How.ChecksAges = false;
  cantFail(How.Settings.set("explain", "0"));
  StringMap<SmallVector<Kernel, 1>> Linked;
  for (Kernel &K : loadKernels(Program, How).Kernels)
    Linked[K.Symbol].push_back(std::move(K));
  for (const Kernel &Tried : loadKernels(Objects, How).Kernels)
    for (const Kernel &K : Linked[Tried.Symbol]) {
      auto IsWorse = [&](const Resources &R) {
        Kernel Now = K;
        Now.Resources = R;
        evaluate(Now);
        Verdict V = judge(K, Now);
        return V.losesWaves() || V.spillsMoreToMemory() ||
               any_of(V.Counts, [](const CountChange &C) {
                 return C.Of->Guard == Check::Scratch && C.grew();
               });
      };
      if (K.Occupancy && Tried.Occupancy &&
          K.Target.processor() == Tried.Target.processor() &&
          IsWorse(Tried.Resources) &&
          all_of(Tried.Alternatives,
                 [&](const Alternative &A) { return IsWorse(A.Resources); }))
        return true;
    }
  return false;
}

void Staleness::addRecord(const std::string &Path, const BuildStep &Step) {
  Records.push_back({Path, Step, ageOf(Step, Path)});
}

void Staleness::addBinary(const std::string &Path, const FoundPieces &Found,
                          bool IsNamed) {
  if (!sys::fs::is_regular_file(Path) ||
      (Found.Pieces.empty() && Found.Launchers.empty()))
    return;
  if (!Found.Pieces.empty() && Found.Pieces.front().In == Host::Linked)
    Programs.emplace_back(Path, IsNamed);
  else
    Objects.insert(absolutePath(Path));
}

void Staleness::checkProgram(const std::string &Path, BuildFiles &Build) {
  std::string Absolute = absolutePath(Path);
  StringSet<> Held;
  std::vector<std::string> Newer, Linked;
  for (const KnownRecord &R : Records)
    if (isLink(R.Step) && R.Age.Output == Absolute && !R.Age.OutputChanged) {
      Linked = objectsOf(R.Step);
      Newer = R.Age.ChangedObjects;
      Held.insert(Linked.begin(), Linked.end());
    }
  // A link can be repeated without a new record, so a changed object counts
  // only if it is also newer than the program.
  for (const std::string &Object : Newer)
    Held.erase(Object);
  erase_if(Newer, [&](const std::string &Object) {
    return timeOfFile(Object) < timeOfFile(Path);
  });
  ProgramAge Age = Build.ageOf(Absolute, Held);
  append_range(Age.Objects, Linked);
  for (const std::string &Object : Age.Newer)
    if (!is_contained(Newer, Object))
      Newer.push_back(Object);
  if (Newer.empty() && !Age.PerhapsNewer.empty() &&
      hasGotWorse(Path, Age.Objects, Options))
    Newer = Age.PerhapsNewer;

  if (!Age.Rivals.empty())
    Said.Doubts.push_back(
        Path + " does not have the code of " + filesText(Age.Rivals) +
        "; link it again, or delete what does not belong to it");
  if (Newer.empty()) {
    AtHand.insert(Absolute);
    for (const std::string &Object : Age.Objects)
      if (!is_contained(Age.Rivals, Object))
        AtHand.insert(Object);
    return;
  }
  Dropped.insert(Path);
  std::string Why = Path + " is older than " + filesText(Newer);
  if (all_of(Age.Objects, [&](const std::string &Object) {
        return Objects.contains(Object);
      })) {
    Said.Warnings.push_back(Why + ", so the numbers are those of its objects");
    UnlessComplete.push_back(Why + "; link it again");
  } else {
    Said.Errors.push_back(Why + "; link it again");
  }
}

void Staleness::doubtEditedSources(const KnownRecord &R) {
  if (!R.Age.EditedSources.empty())
    Said.Doubts.push_back(filesText(R.Age.EditedSources) + " changed after " +
                          R.Path + " was written; " + remedyFor(R.Step));
}

void Staleness::checkRecord(const KnownRecord &R) {
  const BuildStep &Step = R.Step;
  const RecordAge &Age = R.Age;
  if (!Step.Source.empty() && Step.Source != "-" &&
      sys::fs::is_directory(Step.Directory) &&
      !sys::fs::exists(absolutePath(Step.Source, Step.Directory)))
    Said.Warnings.push_back(R.Path + ": its source " + Step.Source +
                            " is gone; delete the record if it is stale");
  if (!Age.isStale())
    return;
  Dropped.insert(R.Path);
  if (!Age.OutputChanged && !isLink(Step))
    WithSameObject.insert(R.Path);
  auto IsAtHand = [&](const std::string &Path) {
    return AtHand.contains(Path);
  };
  bool IsReplaced =
      isLink(Step)
          ? IsAtHand(Age.Output) || (!Age.ChangedObjects.empty() &&
                                     all_of(objectsOf(Step), IsAtHand))
          : IsAtHand(Age.Output) && all_of(Age.ChangedObjects, IsAtHand);
  std::string Why =
      Age.OutputChanged
          ? R.Path + ": " + Step.Output + " has changed since, in a " +
                (isLink(Step) ? "link" : "compile") +
                " that wrote no record, as one from a cache does; give that "
                "file too"
          : R.Path + " is stale: " + filesText(Age.ChangedObjects) +
                " changed after it was written; " + remedyFor(Step);
  if (!IsReplaced)
    Said.Errors.push_back(Why);
  else if (isLink(Step) && !IsAtHand(Age.Output))
    UnlessComplete.push_back(Why);
}

void Staleness::confirm(ArrayRef<Kernel> Kernels) {
  if (any_of(Kernels,
             [](const Kernel &K) { return K.Basis == Basis::Partial; }))
    append_range(Said.Errors, UnlessComplete);
}

void Staleness::check() {
  AtHand = Objects;
  BuildFiles Build;
  StringSet<> Known;
  for (const KnownRecord &R : Records)
    Known.insert(absolutePath(R.Path));
  if (!Programs.empty())
    for (StringRef Path :
         std::set<StringRef>(Objects.keys().begin(), Objects.keys().end()))
      Build.add(Path.str());
  for (const auto &[Path, IsNamed] : Programs) {
    Build.addProgram(absolutePath(Path));
    if (IsNamed)
      for (const std::string &Found : Build.addAround(absolutePath(Path)))
        if (std::optional<Record> Read =
                Known.contains(Found) ? std::nullopt : recordIn(Found))
          Records.push_back({shortPath(Found), Read->Step,
                             ageOf(Read->Step, Found), /*IsInput=*/false});
  }
  for (const auto &[Path, IsNamed] : Programs)
    checkProgram(Path, Build);
  for (const KnownRecord &R : Records)
    if (R.IsInput || AtHand.contains(R.Age.Output))
      doubtEditedSources(R);
  erase_if(Records, [](const KnownRecord &R) { return !R.IsInput; });
  // An up-to-date record of a link replaces the stale records of its compiles,
  // and up-to-date records of compiles replace a stale record of their link.
  for (const KnownRecord &R : Records)
    if (!R.Age.isStale() && isLink(R.Step))
      for (const std::string &Object : objectsOf(R.Step))
        AtHand.insert(Object);
  for (const KnownRecord &R : Records)
    if (!isLink(R.Step))
      checkRecord(R);
  for (const KnownRecord &R : Records)
    if (!isLink(R.Step) && !R.Age.isStale())
      AtHand.insert(R.Age.Output);
  AtHand.erase("");
  for (const KnownRecord &R : Records)
    if (isLink(R.Step))
      checkRecord(R);
}
