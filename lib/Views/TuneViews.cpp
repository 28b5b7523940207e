// What `tune` has found, as a table and as JSON.

#include "Record/RecordFormat.h"
#include "Support/Text.h"
#include "Views/Caveats.h"
#include "Views/NameColumn.h"
#include "Views/Phrases.h"
#include "Views/Ranking.h"
#include "Views/Views.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <cmath>

using namespace llvm;
using namespace occ;

static std::string percent(double Value) {
  return decimal(std::round(Value * 10) / 10) + "%";
}

static uint64_t scratchOf(ArrayRef<Kernel> Kernels) {
  uint64_t Sum = 0;
  for (const Kernel &K : Kernels)
    Sum += K.Resources.ScratchBytes.value_or(0);
  return Sum;
}

static std::string registersCell(const Kernel &K) {
  return countCell(K.Resources.vectorRegisters());
}

/// Only spills to memory. An SGPR is spilled to a lane of a VGPR.
static std::string memorySpillsCell(const Kernel &K) {
  Kernel Copy = K;
  Copy.Resources.SGPRSpills = Copy.Resources.AGPRSpills = std::nullopt;
  return spillsCell(Copy);
}

static std::string scalarSpillsCell(const Kernel &K) {
  return countCell(K.Resources.SGPRSpills);
}

static Grid tabulate(const Tuning &T, const Screen &On) {
  Grid G{{{"Kernel", Column::Name},
          {"Arch", Column::Text, 3},
          {"Occupancy", Column::Number},
          {"VGPRs", Column::Number},
          {"Scratch", Column::Number},
          {"Spills", Column::Number},
          {"SGPR spills", Column::Number, 1},
          {"Basis", Column::Word},
          {"Place", Column::Path, 2}},
         {},
         2};
  std::vector<const Kernel *> Order = worstFirst(T.Before);
  for (const Kernel *Before : Order) {
    size_t I = Before - T.Before.data();
    const Kernel &After = T.After[I];
    auto Both = [&](std::string (*Cell)(const Kernel &)) {
      return Cell(*Before) == Cell(After)
                 ? Cell(After)
                 : Cell(*Before) + " -> " + Cell(After);
    };
    G.Rows.push_back({{After.Name, After.Target.Arch, Both(occupancyCell),
                       Both(registersCell), Both(scratchCell),
                       Both(memorySpillsCell), Both(scalarSpillsCell),
                       key(After.Basis).str(), placeText(After.Where)},
                      occupancyRank(After) > occupancyRank(*Before)
                          ? Tone::Good
                          : Tone::Plain});
    for (const Doubt &D : After.Doubts)
      if (D.Kind == DoubtKind::Range)
        G.Rows.back().Details.push_back(doubtText(D));
  }
  fitNames(G, Order, On);
  return G;
}

/// The flags stay on one line, so that they can be copied.
static void printFlags(raw_ostream &OS, const Tuning::Step &S,
                       const std::string &Outcome, const Screen &On) {
  if (!S.Flags.Compile.empty())
    OS << "  Compile "
       << (S.Files.empty() ? "" : "only " + printable(listText(S.Files)) + " ")
       << "with: " << flagsText(S.Flags.Compile) << '\n';
  if (!S.Flags.Link.empty())
    OS << "  Link with: " << flagsText(S.Flags.Link) << '\n';
  printWrapped(
      OS, "    ",
      Outcome +
          (S.IsPromise
               ? (" These flags promise " + OversubscriptionPromise + ".").str()
               : ""),
      On);
}

static std::string gainsText(const Tuning::Step &S) {
  constexpr size_t MostNamed = 5;
  std::vector<std::string> Parts;
  for (const Tuning::Gain &G : ArrayRef(S.Gains).take_front(MostNamed))
    Parts.push_back(G.Name + " " + percent(G.Before) + " -> " +
                    percent(G.After));
  if (S.Gains.size() > MostNamed)
    Parts.push_back(utostr(S.Gains.size() - MostNamed) + " more");
  return listText(Parts);
}

void occ::printTuning(raw_ostream &OS, const Tuning &T, const Screen &On) {
  tabulate(T, On).print(OS, On);
  OS << '\n';
  SetVector<StringRef> Caveats;
  for (const Kernel &K : T.After)
    for (auto [D, Note] : zip(K.Doubts, K.Notes))
      if (D.Kind != DoubtKind::Range)
        Caveats.insert(Note);
  for (StringRef Note : Caveats)
    printWrapped(OS, "Note: ", Note, On);
  if (any_of(T.Before, hasTime))
    printWrapped(OS, "", "Each kernel counts by its time in the profile.", On);
  if (T.RanOutOfTime)
    printWrapped(
        OS, "",
        "The time ran out before all flags were tried. --time allows more.",
        On);

  if (T.Advised.empty()) {
    printWrapped(OS, "",
                 (!T.WorthTiming.empty() ? "No flag is sure to help."
                  : T.Trials || T.RanOutOfTime
                      ? "No flag that was tried helps without harming a kernel."
                      : "No known flag helps these kernels.") +
                     (" The mean occupancy is " + percent(T.MeanBefore) + "."),
                 On);
  } else {
    printWrapped(OS, "",
                 "Mean occupancy " + percent(T.MeanBefore) + " -> " +
                     percent(T.MeanAfter) + ", and scratch in all " +
                     utostr(scratchOf(T.Before)) + " -> " +
                     utostr(scratchOf(T.After)) +
                     " B. No kernel loses a wave or spills more to memory, in "
                     "the order given or in the opposite one.",
                 On);
    OS << "\nAdd these flags:\n";
    for (const Tuning::Step &S : T.Advised)
      printFlags(OS, S,
                 "With the flags so far, the mean is " + percent(S.Mean) + ".",
                 On);
  }
  if (!T.WorthTiming.empty())
    printWrapped(OS << '\n', "",
                 "Worth timing, one at a time. These trade speed for "
                 "registers, and often make a kernel slower:",
                 On);
  for (const Tuning::Step &S : T.WorthTiming)
    printFlags(
        OS, S,
        "The mean would be " + percent(S.Mean) + ": " + gainsText(S) + ".", On);
  if (!T.Rejected.empty())
    OS << "\nNot advised:\n";
  for (const Tuning::Step &S : T.Rejected)
    printFlags(OS, S,
               "The mean would be " + percent(S.Mean) + ", but " +
                   listText(S.Losers) + " would lose a wave or spill more.",
               On);
  if (!T.Advised.empty() || !T.WorthTiming.empty())
    printWrapped(
        OS << '\n', "",
        "No file was changed. Only a run proves a speed-up: time each flag.",
        On);
}

void occ::printTuningJson(raw_ostream &OS, const Tuning &T) {
  json::OStream J(OS, /*IndentSize=*/2);
  auto Texts = [&](StringRef Key, ArrayRef<std::string> Items) {
    J.attributeArray(Key, [&] {
      for (const std::string &Item : Items)
        J.value(jsonText(Item));
    });
  };
  auto Steps = [&](StringRef Key, ArrayRef<Tuning::Step> All) {
    J.attributeArray(Key, [&] {
      for (const Tuning::Step &S : All)
        J.object([&] {
          Texts("compile_flags", S.Flags.Compile);
          Texts("link_flags", S.Flags.Link);
          if (!S.Files.empty())
            Texts("files", S.Files);
          if (S.IsPromise)
            J.attribute("promise", OversubscriptionPromise);
          J.attribute("mean_percent", std::round(S.Mean * 8) / 8);
          if (!S.Losers.empty())
            Texts("losers", S.Losers);
        });
    });
  };
  Flags ForAll;
  for (const Tuning::Step &S : T.Advised)
    if (S.Files.empty()) {
      append_range(ForAll.Compile, S.Flags.Compile);
      append_range(ForAll.Link, S.Flags.Link);
    }
  J.object([&] {
    J.attribute("format", "occ-remarks-tune");
    J.attribute("version", 1);
    Texts("compile_flags", ForAll.Compile);
    Texts("link_flags", ForAll.Link);
    Steps("steps", T.Advised);
    Steps("worth_timing", T.WorthTiming);
    Steps("rejected", T.Rejected);
    J.attribute("out_of_time", T.RanOutOfTime);
    J.attributeArray("kernels", [&] {
      for (size_t I = 0; I < T.Before.size(); ++I)
        J.object([&] {
          for (auto [Key, Side] :
               {std::pair("before", &T.Before), std::pair("after", &T.After)}) {
            J.attributeBegin(Key);
            writeKernel(J, (*Side)[I]);
            J.attributeEnd();
          }
        });
    });
  });
  OS << '\n';
}
