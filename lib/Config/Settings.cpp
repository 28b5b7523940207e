#include "Config/Settings.h"
#include "Analysis/Evaluate.h"
#include "Hardware/Occupancy.h"
#include "Source/Names.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

Expected<KernelPattern> KernelPattern::create(StringRef Text) {
  KernelPattern Pattern;
  Pattern.Text = std::make_shared<const std::string>(Text.trim());
  Expected<GlobPattern> Glob = GlobPattern::create(*Pattern.Text);
  if (!Glob)
    return failureIn("'" + Text + "' is not a glob", Glob.takeError());
  Pattern.Glob = std::move(*Glob);
  return Pattern;
}

bool KernelPattern::matches(const Kernel &K) const {
  return Glob.match(K.Name) || Glob.match(unqualified(K.Name)) ||
         Glob.match(K.Symbol);
}

Count PerKernelValue::lookup(const Kernel &K) const {
  for (const auto &[Pattern, Value] : reverse(Rules))
    if (Pattern.matches(K))
      return Value;
  return Default;
}

Expected<uint64_t> occ::parseSize(StringRef Text) {
  StringRef Unit = Text.trim();
  uint64_t Value = 0;
  if (!Unit.consumeInteger(10, Value) && Value <= LargestCount) {
    std::string Lower = Unit.trim().lower();
    if (Lower.empty() || Lower == "b")
      return Value;
    if (is_contained({"k", "kb", "kib"}, StringRef(Lower)) &&
        Value * 1024 <= LargestCount)
      return Value * 1024;
  }
  return failure("'" + Text + "' is not a size such as 4096 or 16k");
}

static Expected<uint64_t> parseNumber(StringRef Text, uint64_t Least,
                                      uint64_t Most) {
  uint64_t Value = 0;
  if (Text.trim().getAsInteger(10, Value) || Value < Least || Value > Most)
    return failure("'" + Text + "' is not a whole number from " + Twine(Least) +
                   " to " + Twine(Most));
  return Value;
}

static Expected<uint64_t> parseBlockSize(StringRef Text) {
  return parseNumber(Text, 1, LargestBlock);
}

/// Splits at commas, but not at those between a template's brackets.
static SmallVector<StringRef> splitList(StringRef Text) {
  SmallVector<StringRef> Items;
  size_t Start = 0;
  unsigned Depth = 0;
  for (auto [I, C] : enumerate(Text)) {
    if (C == '<' || C == '[')
      ++Depth;
    else if ((C == '>' || C == ']') && Depth)
      --Depth;
    else if (C == '=')
      Depth = 0;
    else if (C == ',' && Depth == 0) {
      Items.push_back(Text.slice(Start, I));
      Start = I + 1;
    }
  }
  Items.push_back(Text.substr(Start));
  return Items;
}

static Error parsePerKernel(StringRef Text,
                            Expected<uint64_t> (*Parse)(StringRef),
                            PerKernelValue &Setting) {
  PerKernelValue Parsed;
  for (StringRef Item : splitList(Text)) {
    bool IsRule = Item.contains('=');
    auto [Glob, Number] = Item.rsplit('=');
    Expected<uint64_t> Value = Parse(IsRule ? Number : Item);
    if (!Value)
      return Value.takeError();
    if (!IsRule) {
      Parsed.Default = *Value;
      continue;
    }
    Expected<KernelPattern> Pattern = KernelPattern::create(Glob);
    if (!Pattern)
      return Pattern.takeError();
    Parsed.Rules.emplace_back(std::move(*Pattern), *Value);
  }
  Setting = std::move(Parsed);
  return Error::success();
}

static Error parseFilter(StringRef Text, std::vector<KernelPattern> &Setting) {
  std::vector<KernelPattern> Parsed;
  for (StringRef Item : splitList(Text)) {
    Expected<KernelPattern> Pattern = KernelPattern::create(Item);
    if (!Pattern)
      return Pattern.takeError();
    Parsed.push_back(std::move(*Pattern));
  }
  Setting = std::move(Parsed);
  return Error::success();
}

static Error parseSwitch(StringRef Text, bool &Setting) {
  std::string Lower = Text.trim().lower();
  bool On = is_contained({"1", "true", "yes", "on"}, StringRef(Lower));
  if (!On && !is_contained({"0", "false", "no", "off"}, StringRef(Lower)))
    return failure("'" + Text + "' is neither 1 nor 0");
  Setting = On;
  return Error::success();
}

static Error parseInto(Settings &S, StringRef Name, StringRef Value) {
  constexpr unsigned Day = 24 * 60 * 60;
  if (Name == "block-size")
    return parsePerKernel(Value, parseBlockSize, S.BlockSize);
  if (Name == "dynamic-shared")
    return parsePerKernel(Value, parseSize, S.DynamicShared);
  if (Name == "filter")
    return parseFilter(Value, S.Filter);
  if (Name == "quiet")
    return parseSwitch(Value, S.Quiet);
  if (Name == "explain")
    return parseSwitch(Value, S.Explain);
  if (Name == "try")
    return parseSwitch(Value, S.Try);
  if (Name == "timeout")
    return parseNumber(Value, 1, Day).moveInto(S.TimeoutSeconds);
  if (Name == "opt-level")
    return parseNumber(Value, 0, 3).moveInto(S.OptLevel);
  if (Name == "ptxas-flags") {
    SmallVector<StringRef> Flags;
    SplitString(Value, Flags);
    S.PtxasFlags = std::vector<std::string>(Flags.begin(), Flags.end());
  } else if (Name == "records") {
    S.Records = Value;
  } else if (Name == "device-runtime") {
    S.DeviceRuntime = Value;
  } else if (Name == "ptxas") {
    S.Ptxas = Value;
  } else if (Name == "llvm") {
    StringRef Version = Value;
    Version.consume_front("llvm-");
    if (Version.take_while(isDigit).empty())
      return failure("'" + Value + "' is not a build such as 22 or 22-rocm");
    S.LLVM = Value;
  } else {
    return failure("there is no such setting");
  }
  return Error::success();
}

ArrayRef<StringLiteral> Settings::names() {
  static constexpr StringLiteral Names[] = {
      "block-size",  "device-runtime", "dynamic-shared", "explain",
      "filter",      "llvm",           "opt-level",      "ptxas",
      "ptxas-flags", "quiet",          "records",        "timeout",
      "try"};
  return Names;
}

bool Settings::isSwitch(StringRef Name) {
  return Name == "quiet" || Name == "explain" || Name == "try";
}

Error Settings::set(StringRef Name, StringRef Value) {
  if (Error E = parseInto(*this, Name, Value))
    return E;
  Given.emplace_back(Name, Value);
  return Error::success();
}

static constexpr StringLiteral Prefix = "OCC_REMARKS_";

static std::string variableFor(StringRef Name) {
  std::string Variable = Prefix.str() + Name.upper();
  std::replace(Variable.begin(), Variable.end(), '-', '_');
  return Variable;
}

std::vector<std::string> Settings::readEnvironment(char **Environment) {
  std::vector<std::string> Problems;
  for (; *Environment; ++Environment) {
    auto [Variable, Value] = StringRef(*Environment).split('=');
    if (!Variable.starts_with(Prefix) || Value.empty())
      continue;
    auto Distance = [Variable = Variable](StringRef Name) {
      return Variable.edit_distance(variableFor(Name));
    };
    StringRef Nearest = *min_element(names(), [&](StringRef A, StringRef B) {
      return Distance(A) < Distance(B);
    });
    std::string Problem;
    if (Distance(Nearest) == 0)
      Problem = toString(set(Nearest, Value));
    else if (Distance(Nearest) <= 3)
      Problem =
          "there is no such setting; is " + variableFor(Nearest) + " meant?";
    else
      Problem = "there is no such setting";
    if (!Problem.empty())
      Problems.push_back(("ignoring " + Variable + ": " + Problem).str());
  }
  sort(Problems);
  return Problems;
}

bool Settings::selects(const Kernel &K) const {
  return Filter.empty() ||
         any_of(Filter, [&](const KernelPattern &P) { return P.matches(K); });
}

bool Settings::applyLaunch(Kernel &K) const {
  Count Size = BlockSize.lookup(K), Shared = DynamicShared.lookup(K);
  if (Size) {
    K.Launch.BlockSize = *Size;
    K.Launch.From = BlockSizeFrom::User;
  }
  if (Shared)
    K.Launch.DynamicSharedBytes = Shared;
  return Size || Shared;
}

void Settings::apply(std::vector<Kernel> &Kernels) const {
  erase_if(Kernels, [&](const Kernel &K) { return !selects(K); });
  for (Kernel &K : Kernels) {
    applyLaunch(K);
    evaluate(K);
  }
  stable_sort(Kernels, inSourceOrder);
}
