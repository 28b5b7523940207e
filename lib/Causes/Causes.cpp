#include "Causes/Causes.h"

using namespace llvm;
using namespace occ;

static ArrayRef<const CauseKind *> byRank() {
  static const auto All = [] {
    std::array Kinds = {
#define OCC_CAUSE(Kind) &causes::Kind,
#include "AllCauses.inc"
    };
    stable_sort(Kinds, [](auto *A, auto *B) { return A->Rank < B->Rank; });
    return Kinds;
  }();
  return All;
}

const CauseKind *occ::causeNamed(StringRef Name) {
  for (const CauseKind *Kind : byRank())
    if (Kind->Name == Name)
      return Kind;
  return nullptr;
}

void occ::findCauses(Kernel &K) {
  for (const CauseKind *Kind : byRank())
    if (Kind->Holds(K))
      K.Causes.push_back({Kind->Name.str()});
}

std::string occ::causeText(const Cause &C, const Kernel &K) {
  return C.Quoted.empty() ? causeNamed(C.Kind)->Describe(K) : C.Quoted;
}

bool occ::hasOtherNumbers(const Kernel &K, const Kernel &Other) {
  return !agree(K.Resources, Other.Resources) ||
         K.Launch.MaxBlockSize != Other.Launch.MaxBlockSize;
}
