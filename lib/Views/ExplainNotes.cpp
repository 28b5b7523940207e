#include "Views/ExplainNotes.h"
#include "Support/Text.h"
#include "Views/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

namespace {
class NoteWriter {
  static constexpr size_t MostLines = 4, MostSites = 3, MostParts = 5,
                          MostNames = 5;
  const Kernel &K;
  const Explanation &E;
  bool IsNvidia;

  void add(const SourceLine &Where, const std::string &Text) {
    Notes.push_back({Where.Line ? Where : K.Where, Text});
  }
  std::string registers(uint64_t Count) const {
    return counted(Count, K.Target.terms().Register);
  }
  static std::string brief(const SourceLine &Where) {
    return placeText({sys::path::filename(Where.File).str(), Where.Line});
  }

  void peak(const Peak &P) {
    std::string Text = "peak: " + utostr(P.Live);
    if (Count Allocated = K.Resources.VGPRs)
      Text += " of " + registers(*Allocated) + " live";
    else
      Text += " virtual registers live";
    Text += P.Where.Line ? " here" : " at once";
    if (!P.Function.empty())
      Text += ", in " + P.Function;
    for (const CallSite &Call : P.InlinedAt)
      Text += ", in " + Call.Name + " inlined at " + brief(Call.Where);
    if (P.BeforePtxas)
      Text += "; these and the lines below are counted before ptxas, and only "
              "a guide";
    if (!P.Rest.empty())
      Text += "; the rest: " + P.Rest;
    add(P.Where, Text);
  }

  void holders() {
    for (const Holder &H : ArrayRef(E.Lines).take_front(MostLines)) {
      std::string Text = H.ByUse ? "values that this line uses hold "
                                 : "values from this line hold ";
      if (!H.Library.empty())
        Text = H.Library + ", called here, holds ";
      Text += registers(H.Held);
      if (!H.Variables.empty())
        Text += " (" + join(ArrayRef(H.Variables).take_front(MostNames), ", ") +
                (H.Variables.size() > MostNames ? ", ...)" : ")");
      add(H.Where, Text);
    }
    if (E.Lines.empty())
      return;
    std::vector<std::string> Others;
    unsigned Held = 0;
    for (size_t I = MostLines; I < E.Lines.size(); ++I)
      Held += E.Lines[I].Held;
    if (Held)
      Others.push_back(registers(Held) + " from " +
                       counted(E.Lines.size() - MostLines, "other line"));
    if (E.Unattributed)
      Others.push_back(registers(E.Unattributed) + " from no known line");
    if (!Others.empty())
      add({}, "also live: " + listText(Others));
  }

  std::string partText(const MemoryPart &Part) const {
    std::string What = Part.Kind;
    if (Part.Kind == "variable")
      What = Part.Name.empty() ? "unnamed" : Part.Name;
    else if (Part.Kind == "frames")
      What = "call frames and alignment";
    else if (Part.Kind == "spills" && IsNvidia)
      What = "spills and call frames";
    else if (Part.Kind == "runtime")
      What = "OpenMP runtime";
    else if (Part.Kind == "padding")
      What = IsNvidia ? "alignment" : "alignment, or private data moved here";
    if (Part.Where.Line)
      What +=
          (Part.Name.empty() ? " (used at " : " (") + brief(Part.Where) + ")";
    return utostr(Part.Bytes) + " B " + What;
  }

  void memory(StringRef Title, ArrayRef<MemoryPart> Parts) {
    std::vector<std::string> Texts;
    uint64_t Others = 0;
    for (const MemoryPart &Part : Parts)
      if (Texts.size() < MostParts)
        Texts.push_back(partText(Part));
      else
        Others += Part.Bytes;
    if (Others)
      Texts.push_back(utostr(Others) + " B in smaller parts");
    if (!Texts.empty())
      add({}, Title.str() + ": " + join(Texts, " + "));
  }

  void spills() {
    for (const SpillSite &Site : ArrayRef(E.Spills).take_front(MostSites))
      add(Site.Where,
          counted(Site.Stores, "spill store") + " and " +
              counted(Site.Loads, "load") + (Site.Where.Line ? " here" : "") +
              (Site.LoopDepth ? ", at loop depth " + utostr(Site.LoopDepth)
                              : ", outside loops") +
              (Site.Function.empty() ? "" : ", in " + Site.Function));
    if (E.Spills.size() > MostSites)
      add({},
          "spills at " + counted(E.Spills.size() - MostSites, "more place"));
  }

  /// "with no spills", "and costs 148 B of scratch: 36 VGPR spills".
  std::string costText(const Resources &R) const {
    uint64_t Before = K.Resources.ScratchBytes.value_or(0);
    uint64_t After = R.ScratchBytes.value_or(0);
    std::string Memory = " B of " + K.Target.terms().Scratch.str();
    if (After > Before)
      return "and costs " + utostr(After - Before) + Memory + ", with " +
             spillsText(R);
    if (After < Before)
      return "and saves " + utostr(Before - After) + Memory + ", with " +
             spillsText(R);
    return "with " + spillsText(R);
  }

  static std::string askWithFlags(const Flags &F) {
    std::string Text;
    if (!F.Compile.empty())
      Text += "; compile with " + flagsText(F.Compile);
    if (!F.Link.empty())
      Text += "; link with " + flagsText(F.Link);
    return Text;
  }

  void triedFlags(const TriedAdvice &Advice) {
    static constexpr std::pair<StringLiteral, StringLiteral> Titles[] = {
        {"inline", "inlining the body"},
        {"no-lds-promotion", "leaving private data out of LDS"},
        {"oversubscription", "one iteration per thread"},
        {"no-strength-reduction", "computing addresses anew in each iteration"},
        {"no-hoisting", "leaving constant work inside the loops"},
        {"fewest-registers", "the scheduler that saves registers"}};
    const auto *Title = find_if(
        Titles, [&](const auto &Entry) { return Entry.first == Advice.Kind; });
    const Occupancy &O = *K.Occupancy;
    const Resources &Now = K.Resources, &Then = Advice.Resources;
    std::string Text =
        "tried " +
        (Title == std::end(Titles) ? Advice.Kind : Title->second.str()) +
        ": occupancy " + percentText(O, O.Waves) + " -> " +
        percentText(O, Advice.Waves) + ", VGPRs " + countCell(Now.VGPRs) +
        " -> " + countCell(Then.VGPRs);
    if (Advice.Kind == "no-lds-promotion")
      Text += ", LDS " + countCell(Now.SharedBytes) + " -> " +
              countCell(Then.SharedBytes) + " B";
    Text += ", scratch " + countCell(Now.ScratchBytes) + " -> " +
            countCell(Then.ScratchBytes) + " B, then " + spillsText(Then);
    if (Advice.Flags.empty())
      return add({}, Text + "; that is no gain");
    Text += askWithFlags(Advice.Flags);
    if (Advice.Kind == "oversubscription")
      Text += ("; these promise " + OversubscriptionPromise).str();
    add({}, Text);
  }

  void tried(const TriedAdvice &Advice) {
    if (!K.Occupancy)
      return;
    if (Advice.Kind != "registers" && Advice.Kind != "launch-bound")
      return triedFlags(Advice);
    const Occupancy &O = *K.Occupancy;
    std::string Used =
        registers(Advice.Resources.vectorRegisters().value_or(0));
    std::string Level = percentText(O, Advice.Waves) + " (" +
                        wavesText(K.Target, O, Advice.Waves) + ")";
    std::string Text;
    if (Advice.Kind == "launch-bound")
      Text = "tried a launch bound of " + utostr(Advice.Limit) + ": gives " +
             Level + " at " + Used + ", ";
    else if (Advice.Waves > O.Waves)
      Text = "tried a budget of " + registers(Advice.Limit) + ": " + Level +
             " is reachable at " + Used + ", ";
    else
      return add({}, "tried a budget of " + registers(Advice.Limit) +
                         ": the kernel still takes " + Used +
                         ", so the next level needs a change to the code");
    Text += costText(Advice.Resources);
    if (Advice.How.empty())
      Text += "; this compiler has no way to ask for it";
    else
      Text += "; ask with " + Advice.How;
    if (Advice.Kind == "launch-bound" &&
        K.Launch.From == BlockSizeFrom::Assumed)
      Text += ", but only if no launch has more than " + utostr(Advice.Limit) +
              " threads";
    if (Count Before = K.Resources.ScratchBytes,
        After = Advice.Resources.ScratchBytes;
        Before.value_or(0) && After != Before)
      Text += "; that makes " + countCell(After) + " B of " +
              K.Target.terms().Scratch.str() + " in all";
    add({}, Text);
  }

public:
  std::vector<Note> Notes;

  explicit NoteWriter(const Kernel &K)
      : K(K), E(*K.Explain), IsNvidia(K.Target.isNvidia()) {
    if (E.Peak)
      peak(*E.Peak);
    holders();
    memory(K.Target.terms().Scratch, E.Scratch);
    spills();
    for (const CallSite &Call : E.Calls)
      add(Call.Where, "calls " + Call.Name + (Call.Where.Line ? " here" : "") +
                          ", a costly runtime function");
    memory(K.Target.terms().Shared, E.Shared);
    for (const TriedAdvice &Advice : E.Tried)
      tried(Advice);
    for (const std::string &Hint : E.Hints)
      add({}, Hint);
  }
};
} // namespace

std::vector<Note> occ::explainNotes(const Kernel &K) {
  return K.Explain ? NoteWriter(K).Notes : std::vector<Note>();
}

std::vector<Note> occ::notesAbout(const Kernel &K) {
  std::vector<Note> Notes;
  Notes.reserve(K.Causes.size());
  for (const Cause &C : K.Causes)
    Notes.push_back({K.Where, C.Detail});
  append_range(Notes, explainNotes(K));
  return Notes;
}
