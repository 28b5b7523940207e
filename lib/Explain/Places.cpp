#include "Explain/Places.h"
#include "Source/CompilerCode.h"
#include "Source/Names.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

bool occ::isLibraryFile(StringRef Path, const StringSet<> &UserFolders) {
  return isInLibraryTree(Path) &&
         !UserFolders.contains(sys::path::parent_path(Path));
}

static std::string functionName(StringRef Symbol) {
  Symbol.consume_front("__clang_ocl_kern_imp_");
  return readableName(Symbol);
}

std::string occ::calleeName(StringRef Symbol, bool IsOpenMP) {
  return IsOpenMP && isOutlinedBody(Symbol) ? "the outlined loop body"
                                            : functionName(Symbol);
}

UserPlace occ::userPlaceIn(ArrayRef<InlineFrame> Frames) {
  UserPlace Place;
  for (; !Frames.empty() && Frames.front().IsLibrary;
       Frames = Frames.drop_front())
    Place.Library = functionName(Frames.front().Function);
  if (Frames.empty() || Frames.front().Where.Line == 0)
    return {};
  Place.Where = Frames.front().Where;
  // Leave out the compiler's own outlined functions and wrappers. The user
  // never wrote those calls.
  for (auto [Inner, Outer] : zip(Frames, Frames.drop_front()))
    if (std::string Name = functionName(Inner.Function);
        Outer.Where.Line && !isMadeForOpenMP(Name) &&
        Name != functionName(Outer.Function))
      Place.InlinedAt.push_back({Name, Outer.Where});
  return Place;
}
