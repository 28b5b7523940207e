#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace occ;

namespace {
enum Column {
  Arch,
  WaveSize,
  CUMode,
  Block,
  Registers,
  AGPRs,
  SGPRs,
  Shared,
  Dynamic,
  Waves,
  Named
};

/// Checks the rows of one vendor, and returns how many there were.
unsigned checkRows(StringRef Prefix) {
  auto File = cantFail(readFile(OCC_TEST_DATA "/occupancy-cases.tsv"));
  unsigned Rows = 0;
  for (StringRef Line : split(File->getBuffer(), '\n')) {
    if (!Line.starts_with(Prefix))
      continue;
    SCOPED_TRACE(Line.str());
    ++Rows;
    SmallVector<StringRef> Cells(split(Line, '\t'));
    auto Cell = [&](Column C, unsigned Default = 0) {
      unsigned Value = 0;
      return Cells[C].getAsInteger(10, Value) ? Default : Value;
    };
    Gpu Target{Cells[Arch].str(), Cell(WaveSize), Cell(CUMode) != 0};
    Resources R;
    if (const AmdChip *Chip = findAmdChip(Target))
      R.VGPRs = combinedVGPRs(*Chip, Cell(Registers), Cell(AGPRs));
    else
      R.Registers = Cell(Registers);
    R.SGPRs = Cell(SGPRs);
    R.SharedBytes = Cell(Shared);
    Launch L;
    // A source that gives no block size counts single waves.
    L.BlockSize = Cell(Block, Target.WaveSize);
    L.DynamicSharedBytes = Cell(Dynamic);

    Occupancy O = computeOccupancy(Target, R, L).value();
    EXPECT_EQ(O.Waves, Cell(Waves));
    const std::pair<StringRef, Limiter> Names[] = {
        {"vgpr", Limiter::VGPRs},
        {"sgpr", Limiter::SGPRs},
        {"lds", Limiter::Shared},
        {"regs", Limiter::Registers}};
    for (auto [Name, Expected] : Names)
      if (O.Waves < O.MaxWaves && Cells[Named].contains(Name)) {
        EXPECT_TRUE(is_contained(O.Limiters, Expected));
      }
  }
  return Rows;
}

TEST(PublishedCases, Amd) { EXPECT_EQ(checkRows("gfx"), 15U); }
TEST(PublishedCases, Nvidia) { EXPECT_EQ(checkRows("sm_"), 8U); }
} // namespace
