#include "Object/PtxText.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"

using namespace llvm;
using namespace occ;

namespace {
struct Definition {
  bool IsKernel = false;
  Launch Bounds;
  SmallSetVector<StringRef, 8> Uses;
  /// Of a shared variable; absent for a dynamic one.
  bool IsShared = false;
  Count Bytes;
  uint64_t Alignment = 1;
};

class Scanner {
  StringRef Rest, Token;
  MapVector<StringRef, Definition> Definitions;

  static bool isWordCharacter(char C) {
    return isAlnum(C) || StringRef("_$%.").contains(C);
  }
  bool isName() const {
    return !Token.empty() &&
           (isAlpha(Token[0]) || Token[0] == '_' || Token[0] == '$');
  }

  bool next() {
    for (Rest = Rest.ltrim(); Rest.starts_with("//") || Rest.starts_with("/*");)
      Rest = Rest.split(Rest[1] == '/' ? "\n" : "*/").second.ltrim();
    Token = Rest.take_while(isWordCharacter);
    if (Rest.starts_with("\""))
      Token = Rest.take_front(Rest.find('"', 1)).take_front(Rest.size() - 1);
    if (Rest.starts_with("\"") || Token.empty())
      Token = Rest.take_front(Token.size() + 1);
    Rest = Rest.drop_front(Token.size());
    return !Token.empty();
  }

  /// The product of the numbers in "16, 16, 1" or "[16][16]"; 0 if none is
  /// given.
  uint64_t product() {
    uint64_t Product = 0, Factor = 0;
    for (; !isName() && Token != ";" && Token != "{" &&
           !Token.starts_with(".") && !Token.empty();
         next())
      if (!Token.getAsInteger(0, Factor))
        Product = std::min(SaturatingMultiply(Product ? Product : 1, Factor),
                           LargestCount);
    return Product;
  }

  /// After .shared: [.align 4] [.v2] .b8 NAME [SIZE]...
  void sharedVariable() {
    Definition D;
    uint64_t Element = 1, Number = 0;
    while (next() && !isName()) {
      if (Token == ".align" && next() && !Token.getAsInteger(0, Number))
        D.Alignment = std::clamp<uint64_t>(Number, 1, LargestCount);
      else if (!Token.drop_until(isDigit).getAsInteger(10, Number) &&
               Number <= 128 && Element <= 128)
        Element *= Token.starts_with(".v") ? Number : Number / 8;
    }
    StringRef Name = Token;
    next();
    D.IsShared = true;
    if (uint64_t Length = Token == "[" ? product() : 1)
      D.Bytes = Element * Length;
    Definitions[Name] = std::move(D);
  }

  /// After .entry or .func, up to the end of the prototype or of the body.
  void function() {
    Definition D;
    D.IsKernel = Token == ".entry";
    StringRef Name;
    int Parentheses = 0;
    next();
    while (!Token.empty() && Token != "{" && Token != ";") {
      Parentheses += (Token == "(") - (Token == ")");
      // OpenCL's local pointer, whose size comes with the launch.
      if (Token == ".shared")
        D.Bounds.DynamicSharedBytes.reset();
      if (Name.empty() && Parentheses == 0 && isName())
        Name = Token;
      Count *Bound = Token == ".maxntid"   ? &D.Bounds.MaxBlockSize
                     : Token == ".reqntid" ? &D.Bounds.RequiredBlockSize
                                           : nullptr;
      next();
      if (uint64_t Threads = Bound ? product() : 0)
        *Bound = Threads;
    }
    if (Token != "{")
      return;
    for (unsigned Braces = 1; Braces && next();) {
      Braces += (Token == "{") - (Token == "}");
      Outline.HasLines |= Token == ".loc";
      if (Token == ".shared")
        sharedVariable();
      else if (isName())
        D.Uses.insert(Token);
    }
    Definitions[Name] = std::move(D);
  }

  Kernel describe(StringRef Name, const Definition &Entry) const {
    Kernel K;
    K.Symbol = Name;
    K.Launch = Entry.Bounds;
    uint64_t Shared = 0;
    SetVector<const Definition *> Reached;
    Reached.insert(&Entry);
    for (size_t I = 0; I < Reached.size(); ++I) {
      const Definition &D = *Reached[I];
      // OpenMP's runtime refers to dynamic memory whether it is wanted or not.
      if (D.IsShared && !D.Bytes && !Name.starts_with("__omp_offloading_"))
        K.Launch.DynamicSharedBytes.reset();
      if (D.Bytes)
        Shared =
            std::min(alignTo(Shared, D.Alignment) + *D.Bytes, LargestCount);
      for (StringRef Used : D.Uses)
        if (const auto *Found = Definitions.find(Used);
            Found != Definitions.end() && !Found->second.IsKernel)
          Reached.insert(&Found->second);
    }
    K.Resources.SharedBytes = Shared;
    return K;
  }

public:
  PtxOutline Outline;

  explicit Scanner(StringRef Text) : Rest(Text) {
    while (next()) {
      if (Token == ".entry" || Token == ".func") {
        function();
      } else if (Token == ".shared") {
        sharedVariable();
      } else if (Token == ".version" && next()) {
        Outline.Version = Token;
      } else if (Token == ".target" && next()) {
        Outline.Target = Token;
        Outline.HasDebugInfo = Rest.split('\n').first.contains("debug");
      }
    }
    for (const auto &[Name, D] : Definitions)
      if (D.IsKernel)
        Outline.Kernels.push_back(describe(Name, D));
  }
};
} // namespace

PtxOutline occ::outlinePtx(StringRef Text) {
  return std::move(Scanner(Text).Outline);
}
