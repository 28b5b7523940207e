#include "Support/Json.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace occ;

Expected<JsonOutline> occ::outlineJson(StringRef Text) {
  constexpr unsigned DeepestNesting = 100, PieceDepth = 3;
  JsonOutline Result;
  size_t Taken = 0;
  unsigned Line = 1, Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '\n') {
      ++Line;
    } else if (C == '"') {
      InString = !InString;
    } else if (InString) {
      I += C == '\\';
    } else if (C == '{' || C == '[') {
      if (++Depth > DeepestNesting)
        return failure("line " + Twine(Line) + " is nested more than " +
                       Twine(DeepestNesting) + " deep");
      if (Depth == PieceDepth)
        Result.Frame += Text.slice(std::exchange(Taken, I), I);
    } else if ((C == '}' || C == ']') && Depth) {
      if (Depth-- == PieceDepth) {
        Result.Frame += "[" + utostr(Result.Pieces.size()) + "]";
        Result.Pieces.push_back(Text.slice(std::exchange(Taken, I + 1), I + 1));
      }
    } else if ((C == '<' || C == '=' || C == '>' || C == '|') &&
               Text.substr(I, 7) == std::string(7, C)) {
      return failure("line " + Twine(Line) +
                     " is a merge conflict marker: resolve the conflict");
    }
  }
  if (Depth || InString)
    return failure("the JSON is cut short at line " + Twine(Line));
  Result.Frame += Text.substr(Taken);
  return Result;
}

Expected<json::Value> occ::parseJsonPart(StringRef Part, StringRef Whole) {
  Expected<json::Value> Parsed = json::parse(Part);
  if (Parsed)
    return Parsed;
  Error InPart = Parsed.takeError();
  if (Error InWhole = json::parse(Whole).takeError()) {
    consumeError(std::move(InPart));
    return failureIn("not valid JSON", std::move(InWhole));
  }
  return failureIn("not valid JSON", std::move(InPart));
}

Error occ::decodeJson(StringRef &Text, std::string &Converted) {
  if (ArrayRef<char> Bytes(Text.data(), Text.size());
      hasUTF16ByteOrderMark(Bytes)) {
    // Copy the bytes, because the conversion needs aligned input.
    std::vector<char> Aligned(Bytes.begin(), Bytes.end());
    if (!convertUTF16ToUTF8String(Aligned, Converted))
      return failure("the text is not valid UTF-16");
    Text = Converted;
  }
  Text = withoutByteOrderMark(Text);
  return Error::success();
}

Expected<json::Value> occ::parseJson(StringRef Text) {
  std::string Converted;
  if (Error E = decodeJson(Text, Converted))
    return E;
  if (Error E = outlineJson(Text).takeError())
    return E;
  return parseJsonPart(Text, Text);
}
