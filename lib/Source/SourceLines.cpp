#include "Source/SourceLines.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace occ;

std::vector<std::string> occ::linesOfFile(StringRef Path) {
  std::vector<std::string> Lines;
  if (sys::fs::is_regular_file(Path))
    if (auto Text = expectedToOptional(readFile(Path)))
      for (StringRef Line :
           split(withoutByteOrderMark((*Text)->getBuffer()).rtrim(), '\n'))
        Lines.push_back(Line.rtrim().str());
  return Lines;
}

/// Returns line \p Number in lower case, without its Fortran comment.
static std::string codeOn(ArrayRef<std::string> Lines, unsigned Number) {
  return Number - 1 < Lines.size()
             ? StringRef(Lines[Number - 1]).split('!').first.trim().lower()
             : "";
}

/// The parentheses that \p Text starts with, and what is between them.
static StringRef parenthesesOf(StringRef Text) {
  for (size_t End = 0, Depth = 0; Text.starts_with("(") && End < Text.size();
       ++End)
    if (Depth += (Text[End] == '(') - (Text[End] == ')'); Depth == 0)
      return Text.take_front(End + 1);
  return "";
}

std::string occ::declaredShape(ArrayRef<std::string> Lines, unsigned Number,
                               StringRef Name) {
  std::string Code = codeOn(Lines, Number);
  for (StringRef Owner : {Name, StringRef("dimension")})
    for (size_t At = 0; (At = Code.find(Owner, At + 1)) != std::string::npos;)
      if (StringRef Shape =
              parenthesesOf(StringRef(Code).substr(At + Owner.size()).ltrim());
          !Shape.empty() && !isAlnum(Code[At - 1]) && Code[At - 1] != '_')
        return Shape.str();
  return "";
}

std::string occ::assignedVariable(ArrayRef<std::string> Lines,
                                  unsigned Number) {
  std::string Code = codeOn(Lines, Number);
  StringRef Name =
      StringRef(Code).take_while([](char C) { return isAlnum(C) || C == '_'; });
  StringRef Rest = StringRef(Code).drop_front(Name.size()).ltrim();
  Rest = Rest.drop_front(parenthesesOf(Rest).size()).ltrim();
  bool Assigns = Rest.starts_with("=") && !Rest.starts_with("==") &&
                 !Rest.starts_with("=>");
  bool IsContinuation = StringRef(codeOn(Lines, Number - 1)).ends_with("&");
  return Assigns && !IsContinuation && !Rest.contains(';') ? Name.str() : "";
}
