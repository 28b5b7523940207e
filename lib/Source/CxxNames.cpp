#include "Source/CxxNames.h"
#include "Source/Names.h"
#include "Source/SourceText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

/// Returns the first position outside all brackets at which one of \p Wanted
/// starts, or the size of \p Text if there is none.
static size_t findOutside(StringRef Text, ArrayRef<StringLiteral> Wanted) {
  // Inside round brackets, '<' and '>' can be operators.
  unsigned Round = 0, Angle = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (!Round && !Angle && any_of(Wanted, [&](StringRef Mark) {
          return Text.drop_front(I).starts_with(Mark);
        }))
      return I;
    char C = Text[I];
    Round += C == '(' || C == '{';
    Round -= (C == ')' || C == '}') && Round;
    Angle += C == '<' && !Round;
    Angle -= C == '>' && !Round && Angle;
  }
  return Text.size();
}

/// Consumes a pair of brackets at the front of \p Text. Returns their content.
static std::optional<StringRef> consumeGroup(StringRef &Text, StringRef Open,
                                             StringLiteral Close) {
  if (!Text.consume_front(Open))
    return std::nullopt;
  StringRef Inside = Text.take_front(findOutside(Text, Close));
  Text = Text.substr(Inside.size() + 1);
  return Inside;
}

SmallVector<StringRef, 8> occ::itemsOf(StringRef List) {
  SmallVector<StringRef, 8> Items;
  while (!List.empty()) {
    size_t End = findOutside(List, StringLiteral(","));
    Items.push_back(List.take_front(End).trim());
    List = List.substr(End + 1);
  }
  return Items;
}

static NamePart readPart(StringRef Text) {
  NamePart Part{Text};
  Part.Word = Text.take_front(Text.find_first_of("<("));
  Part.Tail = Text.drop_front(Part.Word.size());
  Part.Arguments = consumeGroup(Part.Tail, "<", ">");
  if (!Part.Word.empty() && !Part.Word.ends_with(" "))
    Part.Parameters = consumeGroup(Part.Tail, "(", ")");
  if (!Part.Arguments && !Part.Parameters)
    return {Text, Text};
  return Part;
}

/// "f<int>(int)" for "&double f<int>(int)", and "2" for "(Order)2".
static StringRef withoutDecoration(StringRef Name) {
  StringRef Rest = Name;
  if (consumeGroup(Rest, "(", ")") && !Rest.empty() &&
      (isDigit(Rest.front()) || Rest.front() == '-'))
    return Rest;
  bool IsAddress = Name.consume_front("&");
  // A function template that is a lambda's scope is printed with a return type.
  auto IsFunction = [&](StringRef Text) {
    return IsAddress ? Text.contains('(')
                     : Text.contains(")::") || Text.contains(") const::");
  };
  for (unsigned Words = 0; Words < DeepestName; ++Words) {
    size_t Blank = findOutside(Name, StringLiteral(" "));
    if (Name.take_front(Blank).ends_with(")") ||
        !IsFunction(Name.drop_front(Blank)))
      break;
    Name = Name.drop_front(Blank + 1);
  }
  return Name;
}

SmallVector<NamePart, 4> occ::partsOf(StringRef Name) {
  SmallVector<NamePart, 4> Parts;
  Name = withoutDecoration(Name);
  do {
    size_t End = findOutside(Name, StringLiteral("::"));
    Parts.push_back(readPart(Name.take_front(End)));
    Name = Name.substr(End + 2);
  } while (!Name.empty());
  return Parts;
}

/// Consumes 'lambda', 'lambda0' and so on, or clang's $_0. Returns the number.
static std::optional<unsigned> consumeLambda(StringRef &Text) {
  StringRef Rest = Text;
  unsigned Number = 0;
  if (Rest.consume_front("'lambda")) {
    if (!Rest.consumeInteger(10, Number))
      ++Number;
    if (!Rest.consume_front("'"))
      return std::nullopt;
  } else if (!Rest.consume_front("$_") || Rest.consumeInteger(10, Number)) {
    return std::nullopt;
  }
  Text = Rest;
  return Number;
}

std::optional<unsigned> NamePart::lambdaNumber() const {
  StringRef Rest = Word;
  return consumeLambda(Rest);
}

StringRef Body::scope() const {
  size_t Own = isLambda() ? 2 : 1;
  StringRef Word = Parts.size() > Own ? Parts[Parts.size() - Own - 1].Word : "";
  return Word.starts_with("(") || Word.starts_with("_INTERNAL") ? "" : Word;
}

std::string Body::name() const {
  if (!isLambda())
    return owner().str();
  std::string Text = "::lambda#" + utostr(*Parts.back().lambdaNumber() + 1);
  // A lambda inside another lambda is named after the outer one.
  if (Body Outer{"", {Parts.begin(), Parts.end() - 2}};
      Outer.isLambda() && Parts.size() <= DeepestName)
    return Outer.name() + Text;
  Text = (owner() + (owner() == "operator" ? "()" : "") + Text).str();
  return scope().empty() ? Text : (scope() + "::" + Text).str();
}

bool Body::isCalledAs(StringRef Symbol) const {
  std::string Function = readableName(Symbol);
  StringRef Rest = Function;
  return Rest.consume_front(Type) && Rest.starts_with("::operator()");
}

static bool isWrapperLibrary(StringRef Scope) {
  static constexpr StringLiteral Scopes[] = {
      "Kokkos", "RAJA",  "thrust", "cub",  "rocprim", "hipcub",
      "alpaka", "amrex", "yakl",   "camp", "cuda",    "std"};
  return is_contained(Scopes, Scope);
}

/// Whether \p Word can name one of the user's classes. Vendors' types such as
/// float4 and __half are in no namespace, so they are ruled out by their names.
static bool isClassName(StringRef Word) {
  static constexpr StringLiteral Others[] = {
      "void", "bool",  "char",   "short", "int", "long", "longlong",
      "true", "false", "double", "float", "dim", "half", "nullptr"};
  StringRef Stem = Word.rtrim("0123456789");
  return !Word.empty() && isAlpha(Word.front()) &&
         all_of(Word, isWordCharacter) && !is_contained(Others, Stem) &&
         !(Stem.consume_front("u") && is_contained(Others, Stem));
}

namespace {
/// The user's types among a kernel's template arguments.
struct UserTypes {
  SmallVector<Body, 2> Lambdas, Classes;
  /// The classes that a pointer or an iterator leads to.
  SmallVector<StringRef, 2> Data;
  bool HasLibraryLambda = false;

  void addArguments(const NamePart &Of, unsigned Depth) {
    if (!Of.Arguments || Depth > DeepestName)
      return;
    bool HoldsData = Of.Word.ends_with("_ptr") || Of.Word == "View" ||
                     Of.Word == "normal_iterator" || Of.Word == "policy_hub";
    for (StringRef Item : itemsOf(*Of.Arguments)) {
      StringRef Type = Item.rtrim("*& ");
      Type.consume_back(" const");
      SmallVector<NamePart, 4> Parts = partsOf(Type);
      const NamePart &Last = Parts.back();
      if (isWrapperLibrary(Parts.front().Word)) {
        // A library's own lambda can wrap the user's code.
        HasLibraryLambda |= Last.lambdaNumber().has_value();
        for (const NamePart &Part : Parts)
          addArguments(Part, Depth + 1);
      } else if (Parts.size() > 1 && Last.lambdaNumber()) {
        size_t Known = Lambdas.size();
        // A lambda in the user's own forall can wrap another lambda too.
        addArguments(Parts[Parts.size() - 2], Depth + 1);
        if (Lambdas.size() == Known)
          Lambdas.push_back({Type, Parts});
      } else if (HoldsData || Item.ends_with("*")) {
        Data.push_back(Type);
      } else {
        if (isClassName(Last.Word) && !Last.Parameters)
          Classes.push_back({Type, Parts});
        addArguments(Last, Depth + 1);
      }
    }
  }
};
} // namespace

std::optional<Body> occ::bodyOf(StringRef Kernel, bool AnyClass) {
  if (!Kernel.contains('<'))
    return std::nullopt;
  SmallVector<NamePart, 4> Parts = partsOf(Kernel);
  UserTypes Found;
  Found.addArguments(Parts.back(), 0);
  if (!Found.Lambdas.empty())
    return Found.Lambdas.front();
  if (AnyClass || Found.HasLibraryLambda ||
      isWrapperLibrary(Parts.front().Word))
    for (const Body &Class : Found.Classes)
      if (!is_contained(Found.Data, Class.Type))
        return Class;
  return std::nullopt;
}

NamePattern occ::withoutLambdaNumbers(StringRef Name) {
  NamePattern Pattern;
  while (!Name.empty()) {
    auto [Before, After] = Name.split("::");
    Pattern.Text += Name.drop_back(After.size());
    Name = After;
    if (std::optional<unsigned> Number = consumeLambda(Name)) {
      Pattern.Text += "'lambda'";
      Pattern.Numbers.push_back(*Number);
    }
  }
  return Pattern;
}

NamePattern occ::withoutConstants(StringRef Name) {
  NamePattern Pattern;
  while (!Name.empty()) {
    StringRef Word = Name.take_while(isWordCharacter);
    uint64_t Value = Word == "true";
    // A constant follows '<', a comma, a cast or a sign.
    bool IsConstant =
        !Pattern.Text.empty() &&
        StringRef("< )-").contains(Pattern.Text.back()) &&
        (Value || Word == "false" || !Word.rtrim("ul").getAsInteger(10, Value));
    if (IsConstant) {
      if (Pattern.Text.back() == '-') {
        Pattern.Text.pop_back();
        Value = -Value;
      }
      Pattern.Text += '#';
      Pattern.Numbers.push_back(Value);
    } else {
      Word = Name.take_front(std::max<size_t>(Word.size(), 1));
      Pattern.Text += Word;
    }
    Name = Name.drop_front(Word.size());
  }
  return Pattern;
}
