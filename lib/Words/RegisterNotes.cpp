#include "Words/RegisterNotes.h"
#include "Support/Text.h"
#include "Words/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace occ;

std::string occ::briefPlace(const SourceLine &Where) {
  return placeText({sys::path::filename(Where.File).str(), Where.Line});
}

static std::string addressText(uint64_t Address) {
  return "0x" + utohexstr(Address, /*LowerCase=*/true);
}

std::string occ::hereText(const CodePlace &Where) {
  if (Where.Line)
    return " here";
  return Where.Address ? " at " + addressText(*Where.Address) : "";
}

/// Merges the groups of the same kind and type, and drops their names.
static std::vector<ValueGroup> byKind(ArrayRef<ValueGroup> Groups) {
  std::vector<ValueGroup> Joined;
  for (const ValueGroup &Group : Groups) {
    auto Same = find_if(Joined, [&](const ValueGroup &Other) {
      return Other.Kind == Group.Kind && Other.Type == Group.Type;
    });
    if (Same == Joined.end()) {
      Joined.push_back({Group.Kind,
                        Group.Type,
                        Group.Registers,
                        Group.Values,
                        "",
                        "",
                        "",
                        {}});
      continue;
    }
    Same->Registers += Group.Registers;
    Same->Values =
        Same->Values && Group.Values ? Same->Values + Group.Values : 0;
  }
  stable_sort(Joined, [](const ValueGroup &A, const ValueGroup &B) {
    return A.Registers > B.Registers;
  });
  return Joined;
}

namespace {
/// Writes the notes for the registers of one kind.
class AccountWriter {
  const RegisterAccount &Account;
  StringRef Register;
  Count Allocated;
  bool IsUnfolded;
  std::vector<Note> &Notes;

  size_t most(size_t WhenFolded) const {
    return IsUnfolded ? SIZE_MAX : WhenFolded;
  }
  std::string registers(uint64_t Count) const {
    return counted(Count, Register);
  }

  std::string amountText(const ValueGroup &Group) const {
    static constexpr StringLiteral Kinds[] = {
        "unknown values", "data",
        "addresses",      "array descriptors",
        "loop state",     "constants",
        "wave masks",     "the compiler's helper routine"};
    static constexpr StringLiteral Types[] = {"data", "integers", "halves",
                                              "floats", "doubles"};
    StringRef Plural = Group.Kind == ValueKind::Data
                           ? Types[unsigned(Group.Type)]
                           : Kinds[unsigned(Group.Kind)];
    if (Group.Values == 0)
      return registers(Group.Registers) + " for " + Plural.str();
    if (Group.Values == 1 && Group.Kind == ValueKind::Address)
      return "1 address";
    return utostr(Group.Values) + " " +
           Plural.drop_back(Group.Values == 1).str();
  }

  /// "24 doubles loaded from density, last used at line 24".
  std::string groupText(const ValueGroup &Group, const SourceLine &Near) const {
    std::string Text = amountText(Group);
    if (!Group.PointsInto.empty() && Group.PointsInto != Group.Variable)
      Text += " in " + Group.PointsInto;
    if (!Group.LoadedFrom.empty())
      Text += " loaded from " + Group.LoadedFrom;
    if (!Group.Variable.empty() && Group.Variable != Group.LoadedFrom)
      Text +=
          (Group.LoadedFrom.empty() ? " kept as " : " into ") + Group.Variable;
    if (const std::optional<CodePlace> &Last = Group.LastUse)
      Text += ", last used" + (!Last->Line ? hereText(*Last)
                               : Last->File == Near.File
                                   ? " at line " + utostr(Last->Line)
                                   : " at " + briefPlace(*Last));
    return Text;
  }

  std::string kindsText(ArrayRef<ValueGroup> Groups) const {
    std::vector<std::string> Texts;
    for (const ValueGroup &Group : byKind(Groups))
      Texts.push_back(amountText(Group));
    return join(Texts, ", ");
  }

  std::string valuesText(ArrayRef<ValueGroup> Groups,
                         const SourceLine &Near) const {
    ArrayRef<ValueGroup> Shown =
        Groups.take_front(most(Account.Lines.empty() ? 6 : 3));
    std::vector<std::string> Texts;
    for (const ValueGroup &Group : Shown)
      Texts.push_back(groupText(Group, Near));
    if (Shown.size() < Groups.size())
      Texts.push_back("also " + kindsText(Groups.drop_front(Shown.size())));
    return Texts.empty() ? "" : ": " + join(Texts, "; ");
  }

  void peak(const Peak &P) {
    std::string Text = "peak: " + utostr(P.Live);
    if (Allocated && !P.BeforePtxas)
      Text += " of " + registers(*Allocated) + " live";
    else
      Text += " virtual registers live";
    Text += P.Where.isKnown() ? hereText(P.Where) : " at once";
    if (!P.Function.empty())
      Text += ", in " + P.Function;
    for (const CallSite &Call : P.InlinedAt)
      Text += ", in " + Call.Name + " inlined at " + briefPlace(Call.Where);
    if (P.BeforePtxas)
      Text += "; these and the lines below are counted before ptxas, and only "
              "a guide";
    if (std::string Rest = restText(P); !Rest.empty())
      Text += "; the rest: " + Rest;
    Notes.push_back({P.Where, Text});
  }

  void holder(const Holder &H) {
    std::string Text = H.ByUse ? "values that this line uses hold "
                               : "values from this line hold ";
    if (!H.Library.empty())
      Text = H.Library + ", called here, holds ";
    else if (H.ByLoop)
      Text = "values that this loop uses hold ";
    else if (H.Where.Address)
      Text = (H.ByUse ? "values used by the block" : "values from the block") +
             hereText(H.Where) + " hold ";
    Text += registers(H.Held);
    // List the variables after the count only if they account for all of it.
    ArrayRef<std::string> Names = ArrayRef(H.Variables).take_front(most(5));
    if (!Names.empty() && all_of(H.Values, [](const ValueGroup &Group) {
          return !Group.Variable.empty() && Group.LoadedFrom.empty();
        }))
      Text += " (" + join(Names, ", ") +
              (Names.size() < H.Variables.size() ? ", ...)" : ")");
    Notes.push_back({H.Where, Text + valuesText(H.Values, H.Where)});
  }

  void others(ArrayRef<Holder> Folded) {
    std::vector<ValueGroup> Values = Account.UnattributedValues;
    if (Account.Lines.empty()) {
      if (!Values.empty())
        Notes.push_back({{}, "live at the peak" + valuesText(Values, {})});
      return;
    }
    unsigned Held = 0;
    for (const Holder &H : Folded) {
      Held += H.Held;
      append_range(Values, H.Values);
    }
    std::vector<std::string> Parts;
    if (Held)
      Parts.push_back(registers(Held) + " from " +
                      counted(Folded.size(), Folded.front().Where.Line
                                                 ? "other line"
                                                 : "other block"));
    if (Account.Unattributed)
      Parts.push_back(registers(Account.Unattributed) + " from no known line");
    if (Parts.empty())
      return;
    std::string Text = "also live: " + listText(Parts);
    if (Folded.empty())
      Text += valuesText(Values, {});
    else
      Text += (Values.empty() ? "" : ": " + kindsText(Values)) +
              "; OCC_REMARKS_EXPLAIN=all lists them";
    Notes.push_back({{}, Text});
  }

public:
  AccountWriter(const RegisterAccount &Account, StringRef Register,
                Count Allocated, bool IsUnfolded, std::vector<Note> &Notes)
      : Account(Account), Register(Register), Allocated(Allocated),
        IsUnfolded(IsUnfolded), Notes(Notes) {}

  void write() {
    if (Account.Peak)
      peak(*Account.Peak);
    ArrayRef<Holder> Shown = ArrayRef(Account.Lines).take_front(most(4));
    for (const Holder &H : Shown)
      holder(H);
    others(ArrayRef(Account.Lines).drop_front(Shown.size()));
  }
};
} // namespace

std::vector<Note> occ::registerNotes(const Kernel &K) {
  const Explanation &E = *K.Explain;
  std::vector<Note> Notes;
  AccountWriter(E, K.Target.terms().Register, K.Resources.vectorRegisters(),
                E.IsUnfolded, Notes)
      .write();
  if (E.Scalar && K.Resources.SGPRs &&
      (E.IsUnfolded || K.isLimitedBy(Limiter::SGPRs)))
    AccountWriter(*E.Scalar, "SGPR", K.Resources.SGPRs, E.IsUnfolded, Notes)
        .write();
  return Notes;
}

std::string occ::restText(const Peak &P) {
  // Indexed by Overhead.
  static constexpr StringLiteral Uses[] = {
      "spilled SGPRs",
      "AGPRs",
      ("a call through a pointer or to another file, which is charged as the "
       "module's largest function"),
      "the calling convention",
      "the hardware's own use",
      "ptxas's own use",
      "calls, alignment and gaps between values",
      "code elsewhere, alignment and gaps",
      "alignment and gaps between values"};
  static_assert(std::size(Uses) == size_t(Overhead::Gaps) + 1);
  auto Text = [](OverheadPart Part) {
    return utostr(Part.Registers) + " for " + Uses[size_t(Part.Use)].str();
  };
  return P.Rest.empty() ? P.QuotedRest : join(map_range(P.Rest, Text), ", ");
}
