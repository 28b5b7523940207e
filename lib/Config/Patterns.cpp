#include "Config/Patterns.h"
#include "Source/CxxNames.h"
#include "Source/Names.h"
#include "Support/Text.h"

using namespace llvm;
using namespace occ;

/// "grid::scan" for "grid<2>::scan<float>".
static std::string withoutTemplateArguments(StringRef Name) {
  std::string Plain;
  unsigned Depth = 0;
  for (char C : Name) {
    Depth += C == '<';
    if (Depth == 0)
      Plain += C;
    Depth -= C == '>' && Depth;
  }
  // An unclosed '<' is part of an operator's name, so keep the name whole.
  return Depth ? Name.str() : Plain;
}

KernelNames::KernelNames(const Kernel &K) : Symbol(K.Symbol) {
  // A vendor's symbol for a region does not always show that it is Fortran.
  IgnoresCase = K.Origin.Language == Language::Fortran ||
                (K.Origin.Language == Language::Unknown &&
                 decodeSymbol(K.Symbol, K.Origin).isRegion());
  std::string Tight = K.Name;
  llvm::erase(Tight, ' ');
  // A region's second kernel has a suffix, as in "flux (no-loop form)".
  StringRef Routine = K.Name;
  if (Routine.ends_with(")"))
    Routine = Routine.rsplit(" (").first;
  for (const std::string &Name :
       {K.Name, Tight, withoutTemplateArguments(Routine)})
    for (StringRef Form : {StringRef(Name), unqualified(Name)})
      if (!is_contained(Names, Form))
        Names.push_back(Form.str());
  if (std::optional<Body> Runs = bodyOf(K.Name)) {
    Names.push_back(Runs->name());
    if (StringRef Own = Names.back();
        Own.consume_front((Runs->scope() + "::").str()))
      Names.push_back(Own.str());
  }
}

Expected<KernelPattern> KernelPattern::create(StringRef Text) {
  KernelPattern Pattern;
  Pattern.Text = std::make_shared<const std::string>(Text.trim());
  Pattern.LowerText = std::make_shared<const std::string>(Text.trim().lower());
  if (Error E = GlobPattern::create(*Pattern.Text).moveInto(Pattern.Glob))
    return failureIn("'" + Text + "' is not a glob", std::move(E));
  // A range such as [Z-a] has no lower-case form.
  Pattern.LowerGlob =
      expectedToOptional(GlobPattern::create(*Pattern.LowerText))
          .value_or(Pattern.Glob);
  return Pattern;
}

bool KernelPattern::matches(const KernelNames &Of) const {
  return Glob.match(Of.Symbol) || any_of(Of.Names, [&](StringRef Name) {
           return Glob.match(Name) ||
                  (Of.IgnoresCase && LowerGlob.match(Name.lower()));
         });
}

Count PerKernelValue::lookup(const KernelNames &Names) const {
  for (const auto &[Pattern, Value] : reverse(Rules))
    if (Pattern.matches(Names))
      return Value;
  return Default;
}
