#include "Compare/Alignment.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "gtest/gtest.h"
#include <cmath>
#include <random>

using namespace occ;

namespace {
struct Sequences {
  std::vector<int> Short, Long;
  /// For each short item, the long one that was made from it.
  std::vector<size_t> Truth;
  size_t Comparisons = 0;

  double distance(size_t I, size_t J) {
    ++Comparisons;
    return std::abs(Short[I] - Long[J]) / double(Short[I] + Long[J]);
  }

  std::vector<size_t> align() {
    return alignInOrder(Short.size(), Long.size(),
                        [&](size_t I, size_t J) { return distance(I, J); });
  }
};

/// Before each item come as many new ones as \p Inserted says. Every tenth item
/// is changed.
Sequences edited(size_t Count, llvm::function_ref<size_t(size_t)> Inserted) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat.
  std::mt19937 Chance(1);
  auto Draw = [&] { return int(8 + Chance() % 200); };
  Sequences S;
  for (size_t I = 0; I < Count; ++I) {
    for (size_t Left = Inserted(I); Left; --Left)
      S.Long.push_back(Draw());
    S.Short.push_back(Draw());
    S.Truth.push_back(S.Long.size());
    S.Long.push_back(S.Short.back() + (I % 10 ? 0 : 1));
  }
  return S;
}
} // namespace

TEST(Alignment, IsTheBestOfAllPairings) {
  for (unsigned Seed = 0; Seed < 500; ++Seed) {
    std::mt19937 Chance(Seed);
    Sequences S;
    S.Long.resize(1 + Chance() % 9);
    S.Short.resize(Chance() % (S.Long.size() + 1));
    for (int &Item : llvm::concat<int>(S.Short, S.Long))
      Item = int(1 + Chance() % 4);

    double Least = INFINITY, Found = 0;
    for (unsigned Chosen = 0; Chosen < 1U << S.Long.size(); ++Chosen) {
      if (size_t(llvm::popcount(Chosen)) != S.Short.size())
        continue;
      double Sum = 0;
      for (size_t I = 0, J = 0; J < S.Long.size(); ++J)
        if (Chosen >> J & 1)
          Sum += S.distance(I++, J);
      Least = std::min(Least, Sum);
    }
    std::vector<size_t> Partners = S.align();
    for (auto [I, J] : llvm::enumerate(Partners)) {
      ASSERT_TRUE(I == 0 || Partners[I - 1] < J) << "seed " << Seed;
      Found += S.distance(I, J);
    }
    ASSERT_NEAR(Found, Least, 1e-9) << "seed " << Seed;
  }
}

TEST(Alignment, FindsThePartnersInLongSequences) {
  constexpr size_t Count = 20'000;
  for (auto Inserted :
       {+[](size_t I) -> size_t { return I % 7 == 3; },
        +[](size_t) -> size_t { return 1; },
        +[](size_t I) -> size_t { return I == 333 ? 5000 : 0; }}) {
    Sequences S = edited(Count, Inserted);
    std::vector<size_t> Partners = S.align();
    size_t Wrong = 0;
    for (auto [Found, True] : llvm::zip_equal(Partners, S.Truth))
      Wrong += S.Long[Found] != S.Long[True];
    // A new item can be more like a changed one than its own partner is.
    EXPECT_LE(Wrong, Count / 500);
    // Trying every way would take up to 20,000 for each item.
    EXPECT_LE(S.Comparisons, Count * 1500);
  }
}
