// Places the kernel of a wrapper like Kokkos at the user's lambda or functor.

#include "Source/BodyText.h"
#include "Source/CxxNames.h"
#include "Source/Languages.h"
#include "Source/Names.h"
#include "Source/SourceLocator.h"
#include "Source/SourceText.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;
using namespace occ;

namespace {
/// The kernels for one function's lambdas that have the same parameters, keyed
/// by the lambda's number. The compiler numbers such lambdas in source order.
struct Siblings {
  std::string Parameters;
  std::map<unsigned, std::vector<Kernel *>> Kernels;
};

using Placements = std::vector<std::pair<Kernel *, SourceLine>>;

struct Function {
  /// Keyed by the lambda's type, since each template instance has its own.
  StringMap<Siblings> ByType;
  /// The placements from each definition of the function in the sources. A
  /// qualified definition names the function's scope, and a bare one does not.
  std::vector<Placements> Qualified, Bare;
};

/// The functions that hold lambdas, keyed by name and then by scope.
using Functions = StringMap<StringMap<Function>>;

struct Functor {
  /// Each kernel, and whether its wrapper is from a known library.
  std::vector<std::pair<Kernel *, bool>> Kernels;
  std::vector<SourceLine> Definitions;
  bool ReturnsVoid = false;
};
} // namespace

/// Returns a canonical spelling of the parameter's built-in type. Returns ""
/// for any other type, because its name may be an alias.
static std::string builtInType(StringRef Parameter) {
  static constexpr StringLiteral Known[] = {
      "bool", "char", "short", "int", "long", "float", "double", "unsigned"};
  SmallVector<StringRef> Words;
  SplitString(Parameter, Words, " \t\r\n&*");
  erase_if(Words, [&](StringRef Word) { return !is_contained(Known, Word); });
  if (Words.size() > 1)
    llvm::erase(Words, "int");
  sort(Words);
  return Parameter.contains('<') ? "" : join(Words, " ");
}

static bool canBeSame(StringRef Written, StringRef Demangled) {
  SmallVector<StringRef, 8> A = itemsOf(Written.trim()), B = itemsOf(Demangled);
  return A.size() == B.size() && all_of(zip(A, B), [](auto Pair) {
           std::string X = builtInType(std::get<0>(Pair)),
                       Y = builtInType(std::get<1>(Pair));
           return X.empty() || Y.empty() || X == Y;
         });
}

/// Pairs kernels with the source's device lambdas, if their counts match. If
/// the counts differ, it tries again without the lambdas under an #if.
static Placements place(const Siblings &Wanted, ArrayRef<WrittenLambda> All,
                        StringRef Path) {
  std::vector<const WrittenLambda *> Fit;
  for (const WrittenLambda &L : All)
    if (L.IsForDevice && canBeSame(L.Parameters, Wanted.Parameters))
      Fit.push_back(&L);
  if (Fit.size() != Wanted.Kernels.size())
    erase_if(Fit, [](const WrittenLambda *L) { return L->IsConditional; });
  if (Fit.size() != Wanted.Kernels.size())
    return {};
  Placements Found;
  for (auto [Lambda, Entry] : zip_equal(Fit, Wanted.Kernels)) {
    // A number beyond the lambda's position means that a macro hides a lambda.
    if (Entry.first > Lambda - All.begin())
      return {};
    for (Kernel *K : Entry.second)
      Found.emplace_back(K, SourceLine{Path.str(), Lambda->Line});
  }
  return Found;
}

/// "Solver" if \p Before ends in "Solver<T>::".
static StringRef scopeAtEndOf(StringRef Before) {
  Before = Before.rtrim();
  if (!Before.consume_back("::"))
    return "";
  if (Before.ends_with(">"))
    Before = Before.rsplit('<').first;
  size_t Start = Before.size();
  while (Start && isWordCharacter(Before[Start - 1]))
    --Start;
  return Before.drop_front(Start);
}

static void scanFunctions(StringRef Path, StringRef Text, Functions &Wanted) {
  auto Visit = [&](StringRef Name, unsigned Line) {
    auto Namesakes = Wanted.find(Name);
    if (Namesakes == Wanted.end())
      return;
    size_t Start = Name.begin() - Text.begin();
    StringRef Written = scopeAtEndOf(Text.take_front(Start));
    // With LLVM 19, a structured binding would copy the map's value.
    for (auto &Entry : Namesakes->second) {
      Function &F = Entry.second;
      std::vector<Placements> &Known = Written.empty() ? F.Bare : F.Qualified;
      if ((!Written.empty() && Written != Entry.first()) || Known.size() > 1)
        continue;
      std::vector<WrittenLambda> All =
          findLambdas(Text.drop_front(Start), Line);
      Placements &Found = Known.emplace_back();
      for (const Siblings &Same : make_second_range(F.ByType))
        append_range(Found, place(Same, All, Path));
    }
  };
  findDefinitions(Text, /*OnlyKernels=*/false, Visit);
}

/// Guesses whether \p K, from no known library, is a wrapper that runs \p F. A
/// matrix has an operator() too, so the operator must return void, and the
/// kernel's line, if known, must be in a header that does not define the class.
static bool isWrapperOf(const Kernel &K, const Functor &F) {
  return F.ReturnsVoid &&
         (!K.Where.Line ||
          (!isSourceFile(K.Where.File) &&
           absolutePath(K.Where.File) != absolutePath(F.Definitions[0].File)));
}

void occ::locateBodies(ArrayRef<Kernel *> Kernels, const SourceSearch &Search) {
  if (Search.Files.empty() && Search.Builds.empty())
    return;
  Functions Owners;
  StringMap<Functor> Functors;
  for (Kernel *K : Kernels) {
    std::string Name = decodeSymbol(K->Symbol).Name;
    std::optional<Body> Runs = bodyOf(Name, /*AnyClass=*/true);
    if (Runs && !Runs->isLambda()) {
      Functors[Runs->owner()].Kernels.emplace_back(K, bodyOf(Name).has_value());
    } else if (Runs && Runs->owner() != "operator") {
      Siblings &Same = Owners[Runs->owner()][Runs->scope()]
                           .ByType[withoutLambdaNumbers(Runs->Type).Text];
      Same.Parameters = Runs->Parts.back().Parameters.value_or("");
      Same.Kernels[*Runs->Parts.back().lambdaNumber()].push_back(K);
    }
  }
  if (Owners.empty() && Functors.empty())
    return;
  auto Scan = [&](StringRef Path, StringRef Text) {
    if (!Owners.empty())
      scanFunctions(Path, Text, Owners);
    if (!Functors.empty())
      findFunctors(Text, [&](WrittenFunctor Class) {
        if (auto Found = Functors.find(Class.Name); Found != Functors.end()) {
          Found->second.Definitions.push_back({Path.str(), Class.Line});
          Found->second.ReturnsVoid = Class.ReturnsVoid;
        }
      });
  };
  forEachSource(withSourcesOfBuilds(Search), Scan);

  // Keep a place that debug info gave, because it is more reliable than a scan.
  auto Move = [](Kernel &K, const SourceLine &To) {
    if (!std::exchange(K.Structure.IsAtBody, true))
      K.Where = To;
  };
  for (const auto &Namesakes : make_second_range(Owners))
    for (const Function &F : make_second_range(Namesakes))
      if (const auto &Known = F.Qualified.empty() ? F.Bare : F.Qualified;
          Known.size() == 1)
        for (const auto &[K, Where] : Known.front())
          Move(*K, Where);
  for (const Functor &F : make_second_range(Functors))
    for (auto [K, IsInLibrary] : F.Kernels)
      if (F.Definitions.size() == 1 && (IsInLibrary || isWrapperOf(*K, F)))
        Move(*K, F.Definitions.front());
}
