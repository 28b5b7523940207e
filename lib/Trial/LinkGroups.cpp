#include "Trial/LinkGroups.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace occ;

/// The names that a program can have only once.
static std::vector<StringRef> exclusiveNames(const LinkUnit &Unit) {
  std::vector<StringRef> Names(Unit.Survey->Strong.begin(),
                               Unit.Survey->Strong.end());
  if (Unit.HostHasMain)
    Names.emplace_back("main of the host");
  return Names;
}

static size_t commonPrefix(StringRef A, StringRef B) {
  return std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
         A.begin();
}

using Definers = StringMap<std::vector<size_t>>;

/// Finds a unit other than \p Chosen with a strong definition of \p Name. Skips
/// a unit whose main or whose path suggests that it is in another program.
static std::optional<size_t> rivalOf(size_t Chosen, StringRef Name,
                                     const LinkUnit &User,
                                     ArrayRef<LinkUnit> Units,
                                     ArrayRef<size_t> Candidates,
                                     ArrayRef<size_t> Callers) {
  auto Likeness = [&](size_t I, const LinkUnit &To) {
    return commonPrefix(Units[I].Path, To.Path);
  };
  auto IsStrong = [&](size_t I) {
    return is_contained(Units[I].Survey->Strong, Name);
  };
  for (size_t I : Candidates)
    if (I != Chosen && IsStrong(I) && IsStrong(Chosen) &&
        !(Units[I].HostHasMain && User.HostHasMain) &&
        (Likeness(I, User) >= Likeness(Chosen, User) ||
         none_of(Callers, [&](size_t Caller) {
           return Likeness(I, Units[Caller]) > Likeness(Chosen, Units[Caller]);
         })))
      return I;
  return std::nullopt;
}

/// Adds the units that define what the group needs, as a linker searches a
/// library. Of several definitions, it takes the one whose path is most like
/// the caller's. If rivalOf() finds another as likely, it takes neither.
static void addNeeded(LinkGroup &Group, ArrayRef<LinkUnit> Units,
                      const Definers &DefinedIn, const Definers &UsedIn) {
  DenseSet<StringRef> Defined, Taken;
  DenseSet<size_t> Members;
  std::vector<size_t> Work;
  auto Add = [&](size_t I) {
    Defined.insert(Units[I].Survey->Strong.begin(),
                   Units[I].Survey->Strong.end());
    Defined.insert(Units[I].Survey->Weak.begin(), Units[I].Survey->Weak.end());
    for (StringRef Name : exclusiveNames(Units[I]))
      Taken.insert(Name);
    Members.insert(I);
    Work.push_back(I);
  };
  for_each(Group.Reported, Add);
  while (!Work.empty()) {
    const LinkUnit &User = Units[Work.back()];
    Work.pop_back();
    for (StringRef Name : User.Survey->Undefined) {
      auto Found = DefinedIn.find(Name);
      if (Found == DefinedIn.end())
        continue;
      std::optional<size_t> Best;
      bool IsThere = Defined.contains(Name);
      for (size_t I : Found->second)
        if (IsThere
                ? !Best && Members.contains(I)
                : (!Best || commonPrefix(Units[I].Path, User.Path) >
                                commonPrefix(Units[*Best].Path, User.Path)) &&
                      none_of(exclusiveNames(Units[I]), [&](StringRef Own) {
                        return Taken.contains(Own);
                      }))
          Best = I;
      if (!Best)
        continue;
      if (auto Rival = rivalOf(*Best, Name, User, Units, Found->second,
                               UsedIn.at(Name))) {
        Group.Undecided.push_back({Name, *Best, *Rival});
      } else if (!IsThere) {
        Group.Needed.push_back(*Best);
        Add(*Best);
      }
    }
  }
}

std::vector<LinkGroup> occ::groupIntoPrograms(ArrayRef<LinkUnit> Units) {
  std::vector<LinkGroup> Groups;
  Definers DefinedIn, UsedIn;
  StringMap<std::vector<size_t>> GroupsWith;
  for (auto [I, Unit] : enumerate(Units)) {
    for (const std::string &Name :
         concat<const std::string>(Unit.Survey->Strong, Unit.Survey->Weak))
      DefinedIn[Name].push_back(I);
    for (const std::string &Name : Unit.Survey->Undefined)
      UsedIn[Name].push_back(I);
    if (!Unit.Survey->HasKernels)
      continue;
    std::vector<StringRef> Names = exclusiveNames(Unit);
    BitVector Clashes(Groups.size() + 1);
    for (StringRef Name : Names)
      for (size_t Group : GroupsWith[Name])
        Clashes.set(Group);
    size_t Group = Clashes.find_first_unset();
    Groups.resize(std::max(Groups.size(), Group + 1));
    Groups[Group].Reported.push_back(I);
    for (StringRef Name : Names)
      GroupsWith[Name].push_back(Group);
  }
  for (LinkGroup &Group : Groups)
    addNeeded(Group, Units, DefinedIn, UsedIn);
  return Groups;
}
