#include "Record/RecordFormat.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include <cmath>

using namespace llvm;
using namespace occ;

namespace {
/// Reads the members of one object. A member that is absent or null leaves its
/// target alone; the first one of the wrong type sets Problem.
class Reader {
  const json::Object &Object;
  const Reader *Parent;
  StringRef Name;
  std::optional<size_t> Index;
  std::string &Problem;

  std::string path() const {
    if (!Parent)
      return "";
    return Parent->path() + Name.str() +
           (Index ? "[" + std::to_string(*Index) + "]." : ".");
  }
  void complain(StringRef Key, const Twine &What) {
    if (Problem.empty())
      Problem = (path() + Key + " " + What).str();
  }
  const json::Value *find(StringRef Key) const {
    const json::Value *Value = Object.get(Key);
    return Value && !Value->getAsNull() ? Value : nullptr;
  }
  void require(std::initializer_list<StringRef> Keys) {
    for (StringRef Key : Keys)
      if (!find(Key))
        complain(Key, "is missing");
  }

  template <typename T> void get(StringRef Key, T &Target) {
    if (const json::Value *Value = find(Key))
      convert(Key, std::nullopt, *Value, Target);
  }
  template <typename T> void get(StringRef Key, std::optional<T> &Target) {
    if (find(Key))
      get(Key, Target.emplace());
  }
  template <typename T> void get(StringRef Key, std::vector<T> &Target) {
    const json::Value *Value = find(Key);
    if (!Value)
      return;
    if (!Value->getAsArray())
      return complain(Key, "is not a list");
    Target.resize(Value->getAsArray()->size());
    for (auto [I, Item] : enumerate(*Value->getAsArray()))
      convert(Key, I, Item, Target[I]);
  }

  template <typename T>
  void convert(StringRef Key, std::optional<size_t> At,
               const json::Value &Value, T &Target) {
    if constexpr (std::is_same_v<T, bool>) {
      if (!Value.getAsBoolean())
        return complain(Key, "is neither true nor false");
      Target = *Value.getAsBoolean();
    } else if constexpr (std::is_integral_v<T>) {
      double Number = Value.getAsNumber().value_or(-1);
      if (Number < 0 || Number > LargestCount || Number != std::floor(Number))
        return complain(Key, "is not a whole number from 0 to " +
                                 Twine(LargestCount));
      Target = static_cast<T>(Number);
    } else if constexpr (std::is_same_v<T, std::string>) {
      if (!Value.getAsString())
        return complain(Key, "is not a string");
      Target = Value.getAsString()->str();
    } else if constexpr (std::is_enum_v<T>) {
      ArrayRef<StringLiteral> Keys = keysOf(Target);
      const auto *Found = llvm::find(Keys, Value.getAsString().value_or(""));
      if (Found == Keys.end())
        return complain(Key, "is none of " + join(Keys, ", "));
      Target = T(Found - Keys.begin());
    } else {
      if (!Value.getAsObject())
        return complain(Key, "is not an object");
      Reader(*Value.getAsObject(), this, Key, At, Problem).members(Target);
    }
  }
  static ArrayRef<StringLiteral> keysOf(Basis) { return BasisKeys; }
  static ArrayRef<StringLiteral> keysOf(Limiter) { return LimiterKeys; }
  static ArrayRef<StringLiteral> keysOf(BlockSizeFrom) {
    return BlockSizeFromKeys;
  }

  void members(SourceLine &Where) {
    get("file", Where.File);
    get("line", Where.Line);
  }
  void members(Resources &R) {
    for (const ResourceField &Field : ResourceFields)
      get(Field.Key, R.*Field.Member);
    get("dynamic_stack", R.DynamicStack);
  }
  void members(Launch &L) {
    L.DynamicSharedBytes.reset();
    get("block_size", L.BlockSize);
    get("block_size_from", L.From);
    get("dynamic_shared_bytes", L.DynamicSharedBytes);
    get("max_block_size", L.MaxBlockSize);
    get("required_block_size", L.RequiredBlockSize);
    // Without this, the next evaluation would put 256 in its place.
    if (L.From == BlockSizeFrom::Kernel && !L.MaxBlockSize &&
        !L.RequiredBlockSize)
      L.MaxBlockSize = L.BlockSize;
  }
  struct NeedsOf {
    NextLevel &Next;
  };
  void members(NeedsOf &Needs) {
    members(Needs.Next.Needs);
    get("dynamic_shared_bytes", Needs.Next.NeedsDynamicSharedBytes);
  }
  void members(NextLevel &Next) {
    NeedsOf Needs{Next};
    require({"waves"});
    get("waves", Next.Waves);
    get("needs", Needs);
  }
  void members(BestBlock &Best) {
    require({"block_size", "waves"});
    get("block_size", Best.BlockSize);
    get("waves", Best.Waves);
  }
  void members(Occupancy &O) {
    require({"waves", "max_waves"});
    get("waves", O.Waves);
    get("max_waves", O.MaxWaves);
    get("blocks", O.Blocks);
    get("limiters", O.Limiters);
    get("cause", O.Cause);
    get("next", O.Next);
    get("best", O.Best);
    if (O.MaxWaves == 0 || O.MaxWaves < O.Waves)
      complain("max_waves", "is 0 or less than waves");
  }
  void members(CallSite &Call) {
    get("name", Call.Name);
    members(Call.Where);
  }
  void members(Peak &P) {
    members(P.Where);
    get("live", P.Live);
    get("function", P.Function);
    get("inlined_at", P.InlinedAt);
    get("before_ptxas", P.BeforePtxas);
    get("rest", P.Rest);
  }
  void members(Holder &H) {
    members(H.Where);
    get("held", H.Held);
    get("variables", H.Variables);
    get("library", H.Library);
    get("by_use", H.ByUse);
  }
  void members(MemoryPart &Part) {
    get("kind", Part.Kind);
    get("name", Part.Name);
    members(Part.Where);
    get("bytes", Part.Bytes);
  }
  void members(SpillSite &Site) {
    members(Site.Where);
    get("function", Site.Function);
    get("loop_depth", Site.LoopDepth);
    get("stores", Site.Stores);
    get("loads", Site.Loads);
  }
  void members(TriedAdvice &Tried) {
    get("kind", Tried.Kind);
    get("limit", Tried.Limit);
    get("waves", Tried.Waves);
    get("resources", Tried.Resources);
    get("how", Tried.How);
  }
  void members(Explanation &E) {
    get("peak", E.Peak);
    get("lines", E.Lines);
    get("unattributed", E.Unattributed);
    get("scratch", E.Scratch);
    get("spills", E.Spills);
    get("calls", E.Calls);
    get("shared", E.Shared);
    get("tried", E.Tried);
    get("hints", E.Hints);
  }
  void members(Kernel &K) {
    require({"arch"});
    get("id", K.Id);
    get("symbol", K.Symbol);
    get("name", K.Name);
    members(K.Where);
    get("arch", K.Target.Arch);
    get("wave_size", K.Target.WaveSize);
    get("cu_mode", K.Target.CUMode);
    get("compiler", K.Compiler);
    get("basis", K.Basis);
    get("missing", K.Missing);
    get("notes", K.Notes);
    get("resources", K.Resources);
    get("launch", K.Launch);
    get("occupancy", K.Occupancy);
    get("explain", K.Explain);
    if (K.Id.empty() && K.Symbol.empty() && K.Name.empty())
      complain("id", "is missing");
  }

public:
  Reader(const json::Object &Object, const Reader *Parent, StringRef Name,
         std::optional<size_t> Index, std::string &Problem)
      : Object(Object), Parent(Parent), Name(Name), Index(Index),
        Problem(Problem) {}

  /// Reads \p Value as the kernel at \p At in this record's list.
  void kernel(size_t At, const json::Value &Value, Kernel &K) {
    convert("kernels", At, Value, K);
  }

  /// All but the kernels themselves.
  void members(Record &R) {
    unsigned Version = 0;
    require({"version"});
    get("version", Version);
    if (Version > RecordFormatVersion)
      return complain(
          "version",
          "is " + Twine(Version) + ", and this release reads format version " +
              Twine(RecordFormatVersion) + ": a newer occ-remarks is needed");
    if (Version == 0)
      complain("version", "is 0, and format versions start at 1");
    require({"kernels"});
    get("directory", R.Origin.Directory);
    get("source", R.Origin.Source);
    if (find("kernels") && !Object.getArray("kernels"))
      complain("kernels", "is not a list");
  }
};
} // namespace

namespace {
/// A record's text, cut up so that one kernel at a time can be parsed. LLVM's
/// tree for a whole record is over thirty times the size of its text.
struct Outline {
  /// The text with "[N]" in the place of Pieces[N].
  std::string Frame;
  /// Every object and list at a kernel's depth.
  std::vector<StringRef> Pieces;
};
} // namespace

/// Also finds what a JSON parser would explain badly, or recurse too deep on.
static Expected<Outline> outlineOf(StringRef Text) {
  constexpr unsigned DeepestNesting = 100, KernelDepth = 3;
  Outline Result;
  size_t Taken = 0;
  unsigned Line = 1, Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '\n') {
      ++Line;
    } else if (C == '"') {
      InString = !InString;
    } else if (InString) {
      I += C == '\\';
    } else if (C == '{' || C == '[') {
      if (++Depth > DeepestNesting)
        return failure("line " + Twine(Line) + " is nested more than " +
                       Twine(DeepestNesting) + " deep");
      if (Depth == KernelDepth)
        Result.Frame += Text.slice(std::exchange(Taken, I), I);
    } else if ((C == '}' || C == ']') && Depth) {
      if (Depth-- == KernelDepth) {
        Result.Frame += "[" + utostr(Result.Pieces.size()) + "]";
        Result.Pieces.push_back(Text.slice(std::exchange(Taken, I + 1), I + 1));
      }
    } else if ((C == '<' || C == '=' || C == '>' || C == '|') &&
               Text.substr(I, 7) == std::string(7, C)) {
      return failure("line " + Twine(Line) +
                     " is a merge conflict marker: resolve the conflict");
    }
  }
  if (Depth || InString)
    return failure("the JSON is cut short at line " + Twine(Line));
  Result.Frame += Text.substr(Taken);
  return Result;
}

/// Parses \p Part, and places an error by its line in \p Whole.
static Expected<json::Value> parsePart(StringRef Part, StringRef Whole) {
  Expected<json::Value> Parsed = json::parse(Part);
  if (Parsed)
    return Parsed;
  Error InPart = Parsed.takeError();
  if (Error InWhole = json::parse(Whole).takeError()) {
    consumeError(std::move(InPart));
    return failureIn("not valid JSON", std::move(InWhole));
  }
  return failureIn("not valid JSON", std::move(InPart));
}

Expected<Record> occ::readRecord(StringRef Text) {
  std::string Converted;
  if (ArrayRef<char> Bytes(Text.data(), Text.size());
      hasUTF16ByteOrderMark(Bytes)) {
    // A copy is aligned, which the conversion needs.
    std::vector<char> Aligned(Bytes.begin(), Bytes.end());
    if (!convertUTF16ToUTF8String(Aligned, Converted))
      return failure("the text is not valid UTF-16");
    Text = Converted;
  }
  Text = withoutByteOrderMark(Text);
  Expected<Outline> Parts = outlineOf(Text);
  if (!Parts)
    return Parts.takeError();
  Expected<json::Value> Parsed = parsePart(Parts->Frame, Text);
  if (!Parsed)
    return Parsed.takeError();
  const json::Object *Top = Parsed->getAsObject();
  if (!Top || Top->getString("format") != RecordFormatName)
    return failure("not a record: it lacks \"format\": \"" + RecordFormatName +
                   "\"");
  Record Result;
  std::string Problem;
  Reader TopReader(*Top, nullptr, "", std::nullopt, Problem);
  TopReader.members(Result);
  const json::Array *List = Top->getArray("kernels");
  for (size_t I = 0; Problem.empty() && I < List->size(); ++I) {
    Expected<json::Value> Value = (*List)[I];
    if (const json::Array *Mark = (*List)[I].getAsArray(); Value && Mark)
      Value = parsePart(Parts->Pieces[*Mark->front().getAsInteger()], Text);
    if (!Value)
      return Value.takeError();
    TopReader.kernel(I, *Value, Result.Kernels.emplace_back());
  }
  if (!Problem.empty())
    return failure(Problem);
  return Result;
}
