#include "Explain/Tracer.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

using namespace llvm;
using namespace occ;

namespace {
/// A point from which a value is traced on, and the slot that holds it there.
struct Lead {
  unsigned Block, Step, Slot, Name = 0;
};
} // namespace

Tracer::Tracer(const Routine &R) : R(R), Touches(R.Size) {
  for (auto [Index, S] : enumerate(R.Steps))
    for (unsigned Slot : concat<const unsigned>(S.Writes, S.Reads))
      if (Touches[Slot].empty() || Touches[Slot].back() != Index)
        Touches[Slot].push_back(Index);
  for (bool ForThread : {false, true}) {
    Before[ForThread].resize(R.Blocks.size());
    for (auto [Index, B] : enumerate(R.Blocks))
      for (unsigned Next : B.next(ForThread))
        Before[ForThread][Next].push_back(Index);
  }
}

ArrayRef<unsigned> Tracer::touches(unsigned Slot, unsigned Begin,
                                   unsigned End) const {
  ArrayRef<unsigned> All = Touches[Slot];
  return {lower_bound(All, Begin), lower_bound(All, End)};
}

Tracer::FoundList Tracer::definitions(unsigned Start, unsigned Wanted) const {
  FoundList Result;
  SmallDenseSet<std::pair<unsigned, unsigned>> SeenBlocks, SeenSteps;
  std::deque<Lead> Work = {{R.blockOf(Start), Start, Wanted}};
  while (!Work.empty()) {
    Lead L = Work.front();
    Work.pop_front();
    bool IsWritten = false;
    for (unsigned Index :
         reverse(touches(L.Slot, R.Blocks[L.Block].Begin, L.Step))) {
      const Step &S = R.Steps[Index];
      if (S.Op == Operation::Marker)
        L.Name = S.Name;
      size_t Part = find(S.Writes, L.Slot) - S.Writes.begin();
      IsWritten = Part < S.Writes.size();
      if (IsWritten && SeenSteps.insert({Index, L.Slot}).second) {
        if (S.copies())
          Work.push_front({L.Block, Index, S.Reads[Part], L.Name});
        else
          Result.push_back({Index, L.Slot, L.Name});
      }
      if (IsWritten)
        break;
    }
    for (unsigned Block : Before[R.isVector(L.Slot)][L.Block])
      if (!IsWritten && SeenBlocks.insert({Block, L.Slot}).second)
        Work.push_back({Block, R.Blocks[Block].End, L.Slot, L.Name});
  }
  return Result;
}

Tracer::FoundList Tracer::usesFrom(unsigned First, unsigned Start,
                                   unsigned Wanted) const {
  FoundList Result;
  SmallDenseSet<std::pair<unsigned, unsigned>> SeenBlocks, SeenSteps;
  for (std::deque<Lead> Work = {{First, Start, Wanted}}; !Work.empty();
       Work.pop_front()) {
    Lead L = Work.front();
    bool IsGone = false;
    for (unsigned Index : touches(L.Slot, L.Step, R.Blocks[L.Block].End)) {
      const Step &S = R.Steps[Index];
      if (S.Op != Operation::Marker && is_contained(S.Reads, L.Slot) &&
          SeenSteps.insert({Index, L.Slot}).second) {
        size_t Part = find(S.Reads, L.Slot) - S.Reads.begin();
        if (S.copies() && Part < S.Writes.size())
          Work.push_back({L.Block, Index + 1, S.Writes[Part]});
        else
          Result.push_back({Index, L.Slot});
      }
      IsGone = !S.IsPartial && is_contained(S.Writes, L.Slot);
      if (IsGone)
        break;
    }
    for (unsigned Block : R.Blocks[L.Block].next(R.isVector(L.Slot)))
      if (!IsGone && R.Blocks[Block].LiveIn.test(L.Slot) &&
          SeenBlocks.insert({Block, L.Slot}).second)
        Work.push_back({Block, R.Blocks[Block].Begin, L.Slot});
  }
  return Result;
}
