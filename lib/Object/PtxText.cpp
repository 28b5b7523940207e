#include "Object/PtxText.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Alignment.h"
#include <map>

using namespace llvm;
using namespace occ;

namespace {
struct Definition {
  bool IsKernel = false;
  Count MaxBlockSize, RequiredBlockSize;
  bool HasSharedParameter = false;
  /// The file and the line in the function's first .loc directive.
  unsigned File = 0, Line = 0;
  SmallSetVector<StringRef, 8> Uses;
  /// Only shared variables set these three. A dynamic one has no Bytes.
  bool IsShared = false;
  Count Bytes;
  uint64_t Alignment = 1;
};

class Scanner {
  StringRef Rest, Token, Arch;
  MapVector<StringRef, Definition> Definitions;
  std::map<unsigned, StringRef> Files;
  StringMap<Mode> Modes;
  bool IsFromLLVM;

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

  /// Reads "16, 16, 1" or "[16][16]". Returns the product, or 0 for no number.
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

  /// If no number comes next, this returns false and consumes nothing.
  template <typename T> bool nextNumber(T &Number) {
    StringRef After = Rest.ltrim();
    if (After.consumeInteger(10, Number))
      return false;
    Rest = After;
    return true;
  }

  /// Reads what follows .file: NUMBER "PATH"
  void file() {
    if (unsigned Number = 0; nextNumber(Number) && next())
      Files[Number] = Token.trim('"');
  }

  /// Reads what follows TYPE KERNEL_kernel_environment: [SIZE] = {A, B, ...
  void kernelEnvironment(StringRef Kernel, StringRef Type) {
    StringRef Values = Rest.take_front(Rest.find(';')).split('{').second;
    bool IsBytes = Type.ends_with("8");
    for (size_t I = 0; IsBytes && I < ModeOffset; ++I)
      Values = Values.split(',').second;
    if (uint64_t Value = 0;
        !Values.split(',').first.trim().getAsInteger(10, Value))
      Modes[Kernel] = modeOf(IsBytes ? Value : Value >> 8 * ModeOffset);
    Rest = Rest.substr(Rest.find(';'));
  }

  /// Reads what follows .extern, if it declares a global or constant variable.
  void externVariable() {
    Rest = Rest.ltrim();
    if (!Rest.starts_with(".global") && !Rest.starts_with(".const"))
      return;
    Outline.ExternVariables.push_back(Rest.split(';').first.str() + ";");
    Rest = Rest.split(';').second;
  }

  /// Reads what follows .shared: [.align 4] [.v2] .b8 NAME [SIZE]...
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

  /// Reads what follows .entry or .func, to the end of the prototype or body.
  void function() {
    Definition D;
    D.IsKernel = Token == ".entry";
    StringRef Name;
    int Parentheses = 0;
    next();
    while (!Token.empty() && Token != "{" && Token != ";") {
      Parentheses += (Token == "(") - (Token == ")");
      // A .shared parameter is OpenCL's local pointer, sized by the launch.
      D.HasSharedParameter |= Token == ".shared";
      if (Name.empty() && Parentheses == 0 && isName())
        Name = Token;
      Count *Bound = Token == ".maxntid"   ? &D.MaxBlockSize
                     : Token == ".reqntid" ? &D.RequiredBlockSize
                                           : nullptr;
      next();
      if (uint64_t Threads = Bound ? product() : 0)
        *Bound = Threads;
    }
    if (Token != "{")
      return;
    for (unsigned Braces = 1; Braces && next();) {
      Braces += (Token == "{") - (Token == "}");
      if (Token == ".shared")
        sharedVariable();
      else if (Token == ".file")
        file();
      else if (Token == ".loc" && !D.Line && nextNumber(D.File))
        nextNumber(D.Line);
      else if (isName())
        D.Uses.insert(Token);
    }
    Definitions[Name] = std::move(D);
  }

  KernelFacts describe(StringRef Name, const Definition &Entry) const {
    KernelFacts K{Evidence::Ptx, Name.str()};
    K.Target.Arch = Arch.empty() ? Outline.Target : Arch.str();
    if (auto File = Files.find(Entry.File);
        Entry.Line && File != Files.end() && !File->second.empty())
      K.Where = {File->second.str(), Entry.Line};
    K.Origin.Mode = Modes.lookup(Name);
    if (IsFromLLVM)
      K.Origin.Producer = Producer::LLVM;
    K.MaxBlockSize = Entry.MaxBlockSize;
    K.RequiredBlockSize = Entry.RequiredBlockSize;
    K.DynamicShared = Entry.HasSharedParameter ? DynamicShared::Requested
                                               : DynamicShared::Absent;
    uint64_t Shared = 0;
    SetVector<const Definition *> Reached;
    Reached.insert(&Entry);
    for (size_t I = 0; I < Reached.size(); ++I) {
      const Definition &D = *Reached[I];
      if (D.IsShared && !D.Bytes)
        K.DynamicShared = std::max(K.DynamicShared, DynamicShared::Referenced);
      K.AllocatesStack |=
          D.Uses.contains("alloca.u64") || D.Uses.contains("alloca.u32");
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

  Scanner(StringRef Text, StringRef Arch)
      : Rest(Text), Arch(Arch),
        IsFromLLVM(Text.split(".version")
                       .first.contains("Generated by LLVM NVPTX Back-End")) {
    for (StringRef Before; next(); Before = Token) {
      if (Token == ".entry" || Token == ".func") {
        function();
      } else if (Token == ".shared") {
        sharedVariable();
      } else if (Token == ".file") {
        file();
      } else if (Token == ".extern") {
        externVariable();
      } else if (Token.ends_with(KernelEnvironment) &&
                 Before.starts_with(".")) {
        kernelEnvironment(Token.drop_back(KernelEnvironment.size()), Before);
      } else if (Token == ".version" && next()) {
        Outline.Version = Token;
      } else if (Token == ".target" && next()) {
        Outline.Target = Token;
        Outline.HasDebugInfo = Rest.split('\n').first.contains("debug");
      }
    }
    Outline.IsOpenMP = !Modes.empty();
    for (const auto &[Name, D] : Definitions)
      if (D.IsKernel)
        Outline.Kernels.push_back(describe(Name, D));
  }
};
} // namespace

PtxOutline occ::outlinePtx(StringRef Text, StringRef Arch) {
  return std::move(Scanner(Text, Arch).Outline);
}
