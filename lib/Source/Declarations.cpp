// Finds the kernels that a header declares. Any file that includes the header
// can launch such a kernel, so its own file may not show all its launches.

#include "Source/Names.h"
#include "Source/SourceLocator.h"
#include "Source/SourceText.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

/// Finds each function that returns void and is declared without a body. It
/// does not look for __global__, because a macro can hide that word.
static void findDeclarations(StringRef Text,
                             function_ref<void(StringRef)> Found) {
  StringRef Word, Name;
  bool HasVoid = false;
  for (unsigned Depth = 0; !Text.empty();) {
    if (skipNonCode(Text))
      continue;
    StringRef Next = Text.take_while(isWordCharacter);
    char C = Text.front();
    Text = Text.drop_front(std::max<size_t>(Next.size(), 1));
    if (!Next.empty()) {
      HasVoid |= Next == "void" && !Depth;
      Word = Next;
    } else if (C == '(') {
      if (Depth++ == 0 && HasVoid && !Word.starts_with("__"))
        Name = Word;
    } else if (C == ')') {
      Depth -= Depth != 0;
    } else if (C == ';' || C == '{' || C == '}') {
      if (C == ';' && !Name.empty())
        Found(Name);
      Name = "";
      HasVoid = false;
    }
  }
}

void occ::markDeclaredInHeaders(ArrayRef<Kernel *> Kernels,
                                const SourceSearch &Search) {
  StringMap<std::vector<Kernel *>> ByName;
  for (Kernel *K : Kernels)
    if (!K->HasAllLaunches && !K->Launches.empty())
      if (DecodedSymbol D = decodeSymbol(K->Symbol, Origin());
          !D.IsLocal && !D.isRegion())
        ByName[unqualified(D.Name).split('<').first].push_back(K);
  if (ByName.empty())
    return;
  SourceSearch WithLibraries = Search;
  WithLibraries.FollowsBrackets = true;
  forEachSource(WithLibraries, [&](StringRef Path, StringRef Text) {
    StringRef Ending = sys::path::extension(Path);
    if (Ending.starts_with_insensitive(".h") ? Ending == ".hip"
                                             : Ending != ".cuh")
      return;
    // Skip the header that defines the kernel: each includer has its own copy.
    findDeclarations(Text, [&](StringRef Name) {
      for (Kernel *K : ByName.lookup(Name))
        K->Structure.IsInHeader |= !sys::fs::equivalent(Path, K->Where.File);
    });
  });
}
