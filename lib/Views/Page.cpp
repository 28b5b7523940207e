// The HTML page: the files in page/, and the data that their script draws.
// Every number and phrase is worked out here; the script only lays them out.

#include "Hardware/Chips.h"
#include "Hardware/Curves.h"
#include "Support/Text.h"
#include "Views/ExplainNotes.h"
#include "Views/LaunchText.h"
#include "Views/Listing.h"
#include "Views/Phrases.h"
#include "Views/Views.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral Frame =
#include "page.html.inc"
    ;
static constexpr StringLiteral Style =
#include "page.css.inc"
    ;
static constexpr StringLiteral Script =
#include "charts.js.inc"
#include "details.js.inc"
#include "elements.js.inc"
#include "page.js.inc"
    ;

/// A cut of at most this many registers makes a kernel stand out.
static constexpr unsigned FewRegisters = 8;

static json::Value orNull(Count Value) {
  return Value ? json::Value(*Value) : nullptr;
}

static json::Array texts(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, printable));
}

/// How many registers must go for the next level, if few and nothing else.
static Count nearCut(const Kernel &K) {
  if (!K.Occupancy || !K.Occupancy->Next)
    return std::nullopt;
  const NextLevel &Next = *K.Occupancy->Next;
  if (Next.Needs.SharedBytes || Next.NeedsDynamicSharedBytes ||
      Next.Needs.Barriers)
    return std::nullopt;
  uint64_t Cut = 0;
  for (auto Member :
       {&Resources::VGPRs, &Resources::SGPRs, &Resources::Registers})
    if (Next.Needs.*Member && K.Resources.*Member > Next.Needs.*Member)
      Cut += *(K.Resources.*Member) - *(Next.Needs.*Member);
  return Cut && Cut <= FewRegisters ? Count(Cut) : std::nullopt;
}

static std::string blockBoundText(const Launch &How) {
  if (How.RequiredBlockSize)
    return "the kernel requires " + utostr(*How.RequiredBlockSize);
  if (How.MaxBlockSize)
    return "the kernel allows at most " + utostr(*How.MaxBlockSize);
  return "";
}

static json::Value curveValue(const Curve &C) {
  json::Array Steps;
  for (Step S : C)
    Steps.push_back(json::Array{S.UpTo, S.Waves});
  return Steps;
}

/// The points to mark on the curves, and the height of the marks.
static json::Value nextValue(const Kernel &K) {
  if (!K.Occupancy || !K.Occupancy->Next)
    return nullptr;
  const NextLevel &Next = *K.Occupancy->Next;
  Count Shared;
  if (Next.Needs.SharedBytes || Next.NeedsDynamicSharedBytes)
    Shared =
        Next.Needs.SharedBytes.value_or(K.Resources.SharedBytes.value_or(0)) +
        Next.NeedsDynamicSharedBytes.value_or(0);
  return json::Object{{"waves", Next.Waves},
                      {"needs", needsText(K.Target, Next)},
                      {"gives", percentText(*K.Occupancy, Next.Waves)},
                      {"registers", orNull(Next.Needs.vectorRegisters())},
                      {"shared", orNull(Shared)}};
}

namespace {
/// The page's data. A build repeats most values many times over, so each is
/// written once, and a kernel is a list of their numbers.
class PageData {
  StringMap<unsigned> Numbers;
  std::vector<StringRef> Values, Fields;
  std::vector<std::vector<unsigned>> Kernels;
  SourceLister Sources;

  unsigned intern(const json::Value &Value) {
    std::string Text;
    raw_string_ostream(Text) << Value;
    auto [Entry, IsNew] = Numbers.try_emplace(Text, Values.size());
    if (IsNew)
      Values.push_back(Entry->first());
    return Entry->second;
  }

  json::Value listingValue(const Kernel &K) {
    json::Array Lines;
    if (K.Explain)
      for (const auto &[Where, L] : Sources.list(*K.Explain))
        Lines.push_back(json::Array{
            intern(printable(Where.File)), Where.Line,
            intern(L.Text ? json::Value(printable(*L.Text)) : nullptr), L.Held,
            L.SpillStores, L.SpillLoads, L.IsPeak, L.Live, L.HoldsMost});
    return Lines;
  }

  json::Value explanationValue(const Kernel &K) {
    json::Array Notes;
    for (const Note &N : explainNotes(K)) {
      std::string Place = N.Where == K.Where ? "" : placeText(N.Where) + ": ";
      Notes.push_back(intern(printable(Place + N.Text)));
    }
    return Notes;
  }

public:
  explicit PageData(StringRef SourceRoot) : Sources(SourceRoot) {}

  /// Returns the kernel's number.
  size_t add(const Kernel &K, ArrayRef<Finding> Findings) {
    std::vector<unsigned> &Row = Kernels.emplace_back();
    auto Put = [&](StringRef Field, const json::Value &Value) {
      if (Kernels.size() == 1)
        Fields.push_back(Field);
      Row.push_back(intern(Value));
    };
    const Resources &R = K.Resources;
    const std::optional<Occupancy> &O = K.Occupancy;
    Put("id", printable(K.Id));
    Put("name", printable(K.Name));
    Put("symbol", printable(K.Symbol));
    Put("file", printable(K.Where.File));
    Put("line", K.Where.Line);
    Put("arch", printable(K.Target.Arch));
    Put("nvidia", K.Target.isNvidia());
    Put("compiler", printable(K.Compiler));
    Put("basis", key(K.Basis));
    Put("rank", occupancyRank(K));
    Put("occupancy", occupancyCell(K));
    Put("atMost", K.isUpperBound());
    Put("waves", O ? json::Value(O->Waves) : nullptr);
    Put("maxWaves", O ? json::Value(O->MaxWaves) : nullptr);
    Put("wavesText", O ? wavesText(K.Target, *O, O->Waves) : "");
    Put("limiter", limiterCell(K));
    Put("block", K.Launch.BlockSize);
    Put("blockFrom", key(K.Launch.From));
    Put("blockBound", blockBoundText(K.Launch));
    Put("launches", texts(launchLines(K)));
    Put("share", shareCell(K));
    Put("calls", callsCell(K));
    Put("achieved", achievedCell(K));
    Put("registers", orNull(R.vectorRegisters()));
    Put("agprs", orNull(R.AGPRs));
    Put("sgprs", orNull(R.SGPRs));
    Put("shared", sharedCell(K));
    Put("scratch", scratchCell(K));
    Put("spills", spillsCell(K));
    Put("spillsText", spillsText(R));
    Put("next", nextValue(K));
    Put("near", orNull(nearCut(K)));
    Put("notes", texts(kernelNotes(K)));
    json::Array Found;
    for (const Finding &F : Findings)
      Found.push_back(
          json::Object{{"fails", F.Fails}, {"text", printable(F.Message)}});
    Put("findings", std::move(Found));
    bool Drawn = O && unitOf(K.Target);
    Put("registerCurve",
        Drawn ? curveValue(registerCurve(K.Target, K.Resources, K.Launch))
              : nullptr);
    Put("sharedCurve",
        Drawn ? curveValue(sharedCurve(K.Target, K.Resources, K.Launch))
              : nullptr);
    Put("blockCurve",
        Drawn ? curveValue(blockSizeCurve(K.Target, K.Resources, K.Launch))
              : nullptr);
    Put("listing", listingValue(K));
    Put("explanation", explanationValue(K));
    return Kernels.size() - 1;
  }

  /// Writes the page. \p Members adds to the data's top level.
  void print(raw_ostream &OS, function_ref<void(json::OStream &)> Members) {
    std::string Data;
    raw_string_ostream DataStream(Data);
    json::OStream J(DataStream);
    J.object([&] {
      Members(J);
      J.attribute("fewRegisters", FewRegisters);
      J.attribute("fields", json::Array(Fields));
      J.attributeArray("values", [&] {
        for (StringRef Value : Values)
          J.rawValue(Value);
      });
      J.attributeArray("kernels", [&] {
        for (const std::vector<unsigned> &Row : Kernels)
          J.value(json::Array(Row));
      });
    });

    auto [Head, AfterStyle] = Frame.split("/*style*/");
    auto [Body, AfterData] = AfterStyle.split("/*data*/");
    auto [Between, Tail] = AfterData.split("/*script*/");
    OS << Head << Style << Body;
    // Only a string holds a '<', and without one no text can end the element.
    interleave(split(Data, '<'), OS, "\\u003c");
    OS << Between << Script << Tail;
  }
};
} // namespace

void occ::printPage(raw_ostream &OS, ArrayRef<Kernel> Kernels,
                    ArrayRef<Finding> Findings, StringRef SourceRoot) {
  DenseMap<const Kernel *, std::vector<Finding>> About;
  for (const Finding &F : Findings)
    About[F.About].push_back(F);
  PageData Page(SourceRoot);
  for (const Kernel *K : worstFirst(Kernels))
    Page.add(*K, About.lookup(K));
  Page.print(OS, [&](json::OStream &J) {
    J.attribute("summary", kernelsSummary(Kernels));
  });
}

void occ::printDiffPage(raw_ostream &OS, const Diff &D, bool All,
                        StringRef SourceRoot) {
  PageData Page(SourceRoot);
  json::Array Changes;
  for (const Change &C : D.Changes) {
    Count Old, New;
    if (C.Old) {
      // The sources at hand are the new side's.
      Kernel Before = *C.Old;
      Before.Explain.reset();
      Old =
          Page.add(Before, C.New ? ArrayRef<Finding>() : ArrayRef(C.Findings));
    }
    if (C.New)
      New = Page.add(*C.New, C.Findings);
    Changes.push_back(json::Array{key(C.Outcome), orNull(Old), orNull(New)});
  }
  Page.print(OS, [&](json::OStream &J) {
    J.attribute("summary", D.summary());
    J.attribute("notes", texts(D.Notes));
    J.attribute("showAll", All);
    J.attribute("changes", std::move(Changes));
  });
}
