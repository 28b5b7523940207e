#include "Source/NameForms.h"
#include "Source/CxxNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;
using namespace occ;

namespace {
struct Parsed {
  SmallVector<NamePart, 4> Parts;
  std::optional<occ::Body> Body;
  /// A suffix such as " (reduction)" tells apart two kernels of one region.
  StringRef Suffix;

  explicit Parsed(StringRef Name) {
    size_t Start = Name.rfind(" (");
    if (Name.ends_with(")") && !Name.contains('<') && Start != StringRef::npos)
      Suffix = Name.substr(Start);
    Name = Name.drop_back(Suffix.size());
    Parts = partsOf(Name);
    Body = bodyOf(Name);
  }

  /// Builds the kernel's name around \p Routine, a spelling of its routine.
  std::string around(const std::string &Routine) const {
    return (Body ? Body->name() + " (" + Routine + ")" : Routine) +
           Suffix.str();
  }
};

/// Where a word stands in a name. Each step into a name adds two numbers: which
/// part, counted from the last, and which of its arguments or parameters. A
/// last number gives the word's own part.
using Path = SmallVector<unsigned, 7>;

/// The words at one place in a family's names, each with its name's index.
using Column = std::vector<std::pair<size_t, std::string>>;

/// The words that a form shows of one name.
using Shown = std::vector<std::pair<const Path *, StringRef>>;
} // namespace

/// Parameters are numbered from here, after the template arguments.
static constexpr unsigned FirstParameter = 1U << 20;

static std::string wordOf(ArrayRef<NamePart> Parts) {
  const NamePart &Last = Parts.back();
  if (Parts.size() > 1 && Last.lambdaNumber())
    return Body{"", {Parts.begin(), Parts.end()}}.name();
  return (Last.Word + Last.Tail).str();
}

static std::string withoutScopes(StringRef Name, unsigned Depth);

static std::string withoutScopes(const NamePart &Part, unsigned Depth) {
  auto List = [&](StringRef Items) {
    SmallVector<std::string> Plain;
    for (StringRef Item : itemsOf(Items))
      Plain.push_back(withoutScopes(Item, Depth + 1));
    return join(Plain, ", ");
  };
  std::string Text = Part.Word.str();
  if (Part.Arguments)
    Text += "<" + List(*Part.Arguments) + ">";
  if (Part.Parameters && Depth == 0)
    Text += "(" + List(*Part.Parameters) + ")";
  return Text + Part.Tail.str();
}

static std::string withoutScopes(StringRef Name, unsigned Depth) {
  SmallVector<NamePart, 4> Parts = partsOf(Name);
  if (Depth > DeepestName || Parts.back().lambdaNumber())
    return wordOf(Parts);
  return withoutScopes(Parts.back(), Depth);
}

static void addWords(ArrayRef<NamePart> Parts, size_t Name, Path At,
                     std::map<Path, Column> &Columns) {
  if (At.size() > 2 * DeepestName)
    return;
  for (unsigned Back = 0; Back < Parts.size(); ++Back) {
    ArrayRef<NamePart> UpTo = Parts.drop_back(Back);
    At.push_back(Back);
    Columns[At].emplace_back(Name, wordOf(UpTo));
    for (auto [List, First] : {std::pair(UpTo.back().Arguments, 0U),
                               {UpTo.back().Parameters, FirstParameter}}) {
      At.push_back(First);
      for (StringRef Item : itemsOf(List.value_or(""))) {
        addWords(partsOf(Item), Name, At, Columns);
        ++At.back();
      }
      At.pop_back();
    }
    At.pop_back();
  }
}

/// Whether the word at \p At belongs to a scope, or to the parameters of a
/// template argument. Such words tell a reader the least.
static bool isRemote(const Path &At) {
  for (auto [I, Number] : enumerate(At))
    if (I % 2 ? I > 1 && Number >= FirstParameter : Number != 0)
      return true;
  return false;
}

/// Adds each of \p Words to its name if that tells the name from look-alikes.
/// \p ClassOf groups names that still look alike; \p Sizes has the group sizes.
static void refine(const Path &At, const Column &Words,
                   std::vector<size_t> &ClassOf, std::vector<size_t> &Sizes,
                   std::vector<Shown> &Into) {
  MapVector<std::pair<size_t, StringRef>, SmallVector<size_t, 2>> Groups;
  for (const auto &[Name, Word] : Words)
    Groups[{ClassOf[Name], Word}].push_back(Name);
  Groups.remove_if([&](const auto &Group) {
    return Group.second.size() == Sizes[Group.first.first];
  });
  for (const auto &[Key, Names] : Groups) {
    Sizes[Key.first] -= Names.size();
    for (size_t Name : Names) {
      ClassOf[Name] = Sizes.size();
      Into[Name].emplace_back(&At, Key.second);
    }
    Sizes.push_back(Names.size());
  }
}

/// Keeps only the innermost of the sorted \p Words: 101 for `config<101>`.
static Shown innermost(const Shown &Words) {
  Shown Kept;
  for (const auto &Word : Words) {
    if (!Kept.empty() && Kept.back().first->size() > 1 &&
        ArrayRef(*Word.first).take_front(Kept.back().first->size()) ==
            ArrayRef(*Kept.back().first))
      Kept.pop_back();
    Kept.push_back(Word);
  }
  return Kept;
}

static std::string spell(const Parsed &Name, const Shown &Words) {
  const NamePart &Routine = Name.Parts.back();
  std::string Scopes;
  SmallVector<StringRef> Arguments, Parameters;
  for (auto [At, Word] : Words) {
    if (At->size() == 1)
      Scopes.insert(0, (Word + "::").str());
    else
      (At->front() || (*At)[1] < FirstParameter ? Arguments : Parameters)
          .push_back(Word);
  }
  auto List = [](SmallVector<StringRef> &Items, StringRef Whole) {
    if (!equal(Items, itemsOf(Whole)))
      Items.push_back("...");
    return join(Items, ", ");
  };
  std::string Text = Scopes + Routine.Word.str();
  if (!Arguments.empty() || (Routine.Arguments && !Name.Body))
    Text += "<" + List(Arguments, Routine.Arguments.value_or("")) + ">";
  if (!Parameters.empty())
    Text += "(" + List(Parameters, *Routine.Parameters) + ")";
  return Name.around(Text + Routine.Tail.str());
}

std::string occ::familyOf(StringRef Name) {
  Parsed Taken(Name);
  const NamePart &Routine = Taken.Parts.back();
  return Taken.around((Routine.Word + Routine.Tail).str());
}

std::vector<NameForms> occ::formsOf(ArrayRef<StringRef> Names) {
  std::vector<Parsed> Family(Names.begin(), Names.end());
  std::map<Path, Column> Columns;
  if (Family.size() > 1)
    for (auto [I, Name] : enumerate(Family))
      addWords(Name.Parts, I, {}, Columns);

  // Try outer places first, and at equal depth the place that varies most.
  std::vector<std::tuple<bool, size_t, int64_t, size_t, const Path *>> Order;
  std::vector<Shown> Differing(Family.size()), Needed(Family.size());
  for (const auto &[At, Words] : Columns) {
    StringSet<> Different;
    for (const auto &[Name, Word] : Words)
      Different.insert(Word);
    if (Different.size() == 1 && Words.size() == Family.size())
      continue;
    Order.emplace_back(isRemote(At), At.size(), -int64_t(Different.size()),
                       Order.size(), &At);
    if (At.size() == 3 && !isRemote(At))
      for (const auto &[Name, Word] : Words)
        Differing[Name].emplace_back(&At, Word);
  }
  sort(Order);
  std::vector<size_t> ClassOf(Family.size()), Sizes = {Family.size()};
  for (const auto &Key : Order) {
    const Path &At = *std::get<const Path *>(Key);
    refine(At, Columns[At], ClassOf, Sizes, Needed);
  }

  std::vector<NameForms> Forms;
  StringMap<unsigned> Uses;
  for (auto [I, Name] : enumerate(Family)) {
    for (const auto &Word : Needed[I])
      if (!is_contained(Differing[I], Word))
        Differing[I].push_back(Word);
    for (Shown *Words : {&Differing[I], &Needed[I]})
      sort(*Words, [](auto &A, auto &B) { return *A.first < *B.first; });
    std::string Shorter = spell(Name, Differing[I]);
    // A kernel that runs a lambda or functor is named after that in every form.
    Forms.push_back(
        {Name.Body ? Shorter : Names[I].str(),
         Name.Body ? Shorter : Name.around(withoutScopes(Name.Parts.back(), 0)),
         Shorter, spell(Name, innermost(Needed[I]))});
    ++Uses[Forms.back().back()];
  }
  for (auto [I, Name] : enumerate(Family))
    if (Uses[Forms[I].back()] > 1)
      Forms[I].back() = spell(Name, Needed[I]);
  return Forms;
}
