#include "Source/BodyText.h"
#include "Source/SourceText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

namespace {
/// Splits C++ text into words and single characters.
class Tokens {
  StringRef Rest;

public:
  /// The current and the previous token. Now is empty at the end of the text.
  StringRef Now, Before;
  unsigned Line;
  /// How many #if have been met and not yet closed.
  unsigned Conditions = 0;

  Tokens(StringRef Text, unsigned Line) : Rest(Text), Line(Line) {}

  bool next() {
    Before = Now;
    const char *From = Rest.begin();
    do {
      Rest = Rest.ltrim();
      countConditions(Rest, Conditions);
    } while (!Rest.empty() && skipNonCode(Rest));
    if (!Rest.empty())
      Line += std::count(From, Rest.begin(), '\n');
    Now = Rest.take_front(
        std::max<size_t>(Rest.take_while(isWordCharacter).size(), 1));
    Rest = Rest.drop_front(Now.size());
    return !Now.empty();
  }

  /// Goes from an opening bracket to its partner, and returns the text between.
  StringRef skipTo(StringRef Close) {
    StringRef Open = Now;
    for (unsigned Depth = 1; Depth && next();)
      Depth += (Now == Open) - (Now == Close);
    return Now.empty() ? "" : StringRef(Open.end(), Now.begin() - Open.end());
  }
};
} // namespace

static bool isWord(StringRef Token) {
  return !Token.empty() && isWordCharacter(Token.front());
}

/// Reads on from a lambda's captures to the end of its body. It stops early,
/// and returns false, where the text turns out to be something else.
static bool readLambda(Tokens &T, WrittenLambda &Lambda) {
  for (bool HasParameters = false; T.next();) {
    if (T.Now == "{") {
      T.skipTo("}");
      return true;
    }
    if (T.Now == "(") {
      bool IsAttribute = T.Before == "__attribute__";
      StringRef Inside = T.skipTo(")");
      if (IsAttribute)
        Lambda.IsForDevice |= Inside.contains("device");
      else if (!std::exchange(HasParameters, true))
        Lambda.Parameters = Inside;
    } else if (T.Now == ";" || T.Now == "=" || T.Now == ")" || T.Now == "}") {
      return false;
    } else {
      Lambda.IsForDevice |= T.Now.contains_insensitive("device");
    }
  }
  return false;
}

std::vector<WrittenLambda> occ::findLambdas(StringRef Text, unsigned Line) {
  std::vector<WrittenLambda> Lambdas;
  Tokens T(Text, Line);
  for (unsigned Depth = 0; T.next();) {
    bool IsMacro = T.Now.ends_with("_LAMBDA");
    bool IsIndex = (isWord(T.Before) && T.Before != "return") ||
                   T.Before == ")" || T.Before == "]";
    if (Depth && (IsMacro || (T.Now == "[" && !IsIndex))) {
      WrittenLambda Lambda{T.Line, "", IsMacro, T.Conditions != 0};
      bool IsAttribute = !IsMacro && T.skipTo("]").starts_with("[");
      if (!IsAttribute && readLambda(T, Lambda)) {
        Lambdas.push_back(Lambda);
        continue;
      }
    }
    Depth += T.Now == "{";
    if (T.Now == "}" && Depth == 1)
      break;
    Depth -= T.Now == "}" && Depth;
  }
  return Lambdas;
}

void occ::findFunctors(StringRef Source,
                       function_ref<void(WrittenFunctor)> Found) {
  struct Scope {
    StringRef Class;
    unsigned Line = 0, Operators = 0, OperatorLine = 0;
    bool ReturnsVoid = false;
  };
  std::vector<Scope> Open;
  Scope Next;
  bool IsVoid = false;
  for (Tokens T(Source, 1); T.next();) {
    if ((T.Before == "struct" || T.Before == "class") && isWord(T.Now)) {
      Next = {T.Now, T.Line};
    } else if (T.Now == "{") {
      Open.push_back(std::exchange(Next, {}));
    } else if (T.Now == "}" && !Open.empty()) {
      if (const Scope &S = Open.back(); !S.Class.empty() && S.Operators)
        Found({S.Class, S.Operators == 1 ? S.OperatorLine : S.Line,
               S.ReturnsVoid});
      Open.pop_back();
    } else if (T.Now == "operator") {
      IsVoid = T.Before == "void";
    } else if (T.Now == "(" || T.Now == ";") {
      Next = {};
      if (T.Before == "operator" && !Open.empty()) {
        ++Open.back().Operators;
        Open.back().ReturnsVoid |= IsVoid;
        Open.back().OperatorLine = T.Line;
      }
    }
  }
}
