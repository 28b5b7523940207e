#include "Source/BodyLocator.h"
#include "Source/BodyText.h"
#include "Source/CxxNames.h"
#include "Source/Names.h"
#include "Source/SourceText.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;
using namespace occ;

namespace {
/// The kernels of the lambdas that have the same parameters in one function, by
/// their numbers. The compiler counts such lambdas in the order of the source.
struct Siblings {
  std::string Parameters;
  std::map<unsigned, std::vector<Kernel *>> Kernels;
};

struct Function {
  /// An instance of a template has lambdas of its own.
  StringMap<Siblings> ByType;
  /// How many definitions of this name have lambdas.
  unsigned Definitions = 0;
  /// What those say.
  std::vector<std::pair<Kernel *, SourceLine>> Places;
};

struct Functor {
  std::vector<Kernel *> Kernels;
  std::vector<SourceLine> Definitions;
};
} // namespace

/// A spelling that all parameters of one built-in type share; empty for any
/// other type, which may be an alias.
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

/// The text's lambda for each kernel's; none unless they are as many. The text
/// also has lambdas for the host, and those that an #if has left out.
static std::vector<WrittenLambda> lambdasFor(const Siblings &Wanted,
                                             std::vector<WrittenLambda> All) {
  erase_if(All, [&](const WrittenLambda &L) {
    return !canBeSame(L.Parameters, Wanted.Parameters);
  });
  if (All.size() != Wanted.Kernels.size())
    erase_if(All, [](const WrittenLambda &L) { return !L.IsForDevice; });
  if (All.size() != Wanted.Kernels.size())
    erase_if(All, [](const WrittenLambda &L) { return L.IsConditional; });
  if (All.size() != Wanted.Kernels.size())
    All.clear();
  return All;
}

static void scanFunctions(StringRef Path, StringRef Text,
                          StringMap<Function> &Functions) {
  findDefinitions(
      Text, /*OnlyKernels=*/false, [&](StringRef Name, unsigned Line) {
        auto Found = Functions.find(Name);
        if (Found == Functions.end() || Found->second.Definitions > 1)
          return;
        Function &F = Found->second;
        std::vector<WrittenLambda> Written =
            findLambdas(Text.drop_front(Name.begin() - Text.begin()), Line);
        F.Definitions += !Written.empty();
        for (const Siblings &Wanted : make_second_range(F.ByType))
          for (auto [Lambda, Entry] :
               zip(lambdasFor(Wanted, Written), Wanted.Kernels))
            for (Kernel *K : Entry.second)
              F.Places.emplace_back(K, SourceLine{Path.str(), Lambda.Line});
      });
}

void occ::locateBodies(ArrayRef<Kernel *> Kernels, const SourceSearch &Search) {
  if (Search.Files.empty() && Search.Builds.empty())
    return;
  StringMap<Function> Functions;
  StringMap<Functor> Functors;
  for (Kernel *K : Kernels) {
    std::string Name = decodeSymbol(K->Symbol).Name;
    std::optional<Body> Runs = bodyOf(Name, /*AnyClass=*/true);
    if (Runs && Runs->Lambda) {
      Siblings &Same = Functions[Runs->Owner.Word]
                           .ByType[withoutLambdaNumbers(Runs->Type).Text];
      Same.Parameters = Runs->Lambda->Parameters.value_or("");
      Same.Kernels[*Runs->Lambda->lambdaNumber()].push_back(K);
    } else if (Runs) {
      Functors[Runs->Owner.Word].Kernels.push_back(K);
    }
  }
  if (Functions.empty() && Functors.empty())
    return;
  forEachSource(
      withSourcesOfBuilds(Search), [&](StringRef Path, StringRef Text) {
        if (!Functions.empty())
          scanFunctions(Path, Text, Functions);
        if (!Functors.empty())
          findFunctors(Text, [&](StringRef Name, unsigned Line) {
            if (auto Found = Functors.find(Name); Found != Functors.end())
              Found->second.Definitions.push_back({Path.str(), Line});
          });
      });
  for (const Function &F : make_second_range(Functions))
    if (F.Definitions == 1)
      for (const auto &[K, Where] : F.Places)
        K->Where = Where;
  for (const Functor &F : make_second_range(Functors))
    for (Kernel *K : F.Kernels)
      // A kernel in the functor's own file is the user's, and no wrapper.
      if (F.Definitions.size() == 1 &&
          (!K->Where.Line ||
           absolutePath(K->Where.File) != absolutePath(F.Definitions[0].File)))
        K->Where = F.Definitions[0];
}
