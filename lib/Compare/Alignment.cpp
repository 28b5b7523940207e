#include "Compare/Alignment.h"
#include <cassert>
#include <cmath>
#include <utility>

using namespace occ;

namespace {
/// The short items from First up to End. The partner of item I is the long item
/// I + G, where G, the number of long items that were passed over before it,
/// lies between LeastGaps and MostGaps.
struct Span {
  size_t First, End, LeastGaps, MostGaps;

  size_t rows() const { return End - First; }
  size_t width() const { return MostGaps - LeastGaps + 1; }
};

class Aligner {
  ItemDistance Distance;

  /// Pairs each item with one at distance 0. Returns false if one has none.
  bool pairEqualItems(Span S) {
    size_t G = S.MostGaps;
    for (size_t I = S.End; I-- > S.First;) {
      while (Distance(I, I + G) != 0)
        if (G-- == S.LeastGaps)
          return false;
      Partners[I] = I + G;
    }
    return true;
  }

  /// Returns, for each count G, the least cost of pairing all rows with up to G
  /// gaps. \p Skips records the choices, so that the pairs can be traced back.
  std::vector<double> leastCosts(Span S, double CostOfGap,
                                 std::vector<bool> &Skips) const {
    std::vector<double> Cost(S.width());
    Skips.assign(S.rows() * S.width(), false);
    for (size_t Row = 0, I = S.First; I < S.End; ++Row, ++I)
      for (size_t G = 0; G < S.width(); ++G) {
        Cost[G] += Distance(I, I + S.LeastGaps + G);
        if (G && Cost[G - 1] + CostOfGap < Cost[G]) {
          Cost[G] = Cost[G - 1] + CostOfGap;
          Skips[Row * S.width() + G] = true;
        }
      }
    return Cost;
  }

  void pairExactly(Span S) {
    std::vector<bool> Skips;
    leastCosts(S, 0, Skips);
    for (size_t Row = S.rows(), G = S.width() - 1; Row-- > 0;) {
      while (Skips[Row * S.width() + G])
        --G;
      Partners[S.First + Row] = S.First + Row + S.LeastGaps + G;
    }
  }

  /// The likeliest count of gaps before the item \p Middle, judged by the items
  /// just before it.
  size_t gapsBefore(size_t Middle, Span S) const {
    constexpr size_t Sample = 32;
    // A gap must cost something, or the sample could match scattered items.
    constexpr double CostOfGap = 0.02, Noise = 1e-9;
    Span Before = S;
    Before.First = Middle - std::min(Sample, Middle - S.First);
    Before.End = Middle;
    std::vector<bool> Unused;
    std::vector<double> Cost = leastCosts(Before, CostOfGap, Unused);
    // Of equally good counts, prefer the middle one, to spread the gaps evenly.
    auto Rank = [&](size_t G) {
      return Cost[G] + Noise * std::abs(double(G) - double(S.width()) / 2);
    };
    size_t Best = 0;
    for (size_t G = 1; G < S.width(); ++G)
      if (Rank(G) < Rank(Best))
        Best = G;
    return S.LeastGaps + Best;
  }

public:
  std::vector<size_t> Partners;

  Aligner(size_t Short, ItemDistance Distance)
      : Distance(Distance), Partners(Short) {}

  void pair(Span S) {
    constexpr size_t MostWays = 1 << 20;
    if (pairEqualItems(S))
      return;
    if (S.rows() < 2 || S.width() < 2 || S.rows() * S.width() <= MostWays)
      return pairExactly(S);
    size_t Middle = S.First + S.rows() / 2, Gaps = gapsBefore(Middle, S);
    pair({S.First, Middle, S.LeastGaps, Gaps});
    pair({Middle, S.End, Gaps, S.MostGaps});
  }
};
} // namespace

std::vector<size_t> occ::alignInOrder(size_t Short, size_t Long,
                                      ItemDistance Distance) {
  assert(Short <= Long && "every short item needs a partner");
  Aligner Work(Short, Distance);
  Work.pair({0, Short, 0, Long - Short});
  return std::move(Work.Partners);
}
