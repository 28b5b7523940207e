#include "Record/RecordFormat.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace occ;

json::Value occ::jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

namespace {
/// Writes members, and leaves out those that are unknown.
class Writer {
  json::OStream &J;

  void text(StringRef Key, StringRef Value) {
    if (!Value.empty())
      J.attribute(Key, jsonText(Value));
  }
  void count(StringRef Key, Count Value) {
    if (Value)
      J.attribute(Key, *Value);
  }
  void place(const SourceLine &Where) {
    text("file", Where.File);
    if (Where.Line)
      J.attribute("line", Where.Line);
  }
  void texts(StringRef Key, ArrayRef<std::string> Values, bool Always = false) {
    if (Always || !Values.empty())
      J.attributeArray(Key, [&] {
        for (const std::string &Value : Values)
          J.value(jsonText(Value));
      });
  }
  template <typename T> void object(StringRef Key, const T &Value) {
    J.attributeObject(Key, [&] { members(Value); });
  }
  template <typename T>
  void object(StringRef Key, const std::optional<T> &Value) {
    if (Value)
      object(Key, *Value);
  }
  template <typename T> void list(StringRef Key, const std::vector<T> &Items) {
    if (!Items.empty())
      J.attributeArray(Key, [&] {
        for (const T &Item : Items)
          J.object([&] { members(Item); });
      });
  }

  void members(const Resources &R) {
    for (const ResourceField &Field : ResourceFields) {
      count(Field.Key, R.*Field.Member);
      if (Field.Member == &Resources::ScratchBytes && R.DynamicStack)
        J.attribute("dynamic_stack", *R.DynamicStack);
    }
  }
  void members(const Launch &L) {
    J.attribute("block_size", L.BlockSize);
    text("block_size_from", key(L.From));
    count("dynamic_shared_bytes", L.DynamicSharedBytes);
    count("max_block_size", L.MaxBlockSize);
    count("required_block_size", L.RequiredBlockSize);
  }
  void members(const NextLevel &Next) {
    J.attribute("waves", Next.Waves);
    J.attributeObject("needs", [&] {
      members(Next.Needs);
      count("dynamic_shared_bytes", Next.NeedsDynamicSharedBytes);
    });
  }
  void members(const BestBlock &Best) {
    J.attribute("block_size", Best.BlockSize);
    J.attribute("waves", Best.Waves);
  }
  void members(const Occupancy &O) {
    J.attribute("waves", O.Waves);
    J.attribute("max_waves", O.MaxWaves);
    J.attribute("blocks", O.Blocks);
    J.attributeArray("limiters", [&] {
      for (Limiter L : O.Limiters)
        J.value(key(L));
    });
    text("cause", O.Cause);
    object("next", O.Next);
    object("best", O.Best);
  }
  void members(const CallSite &Call) {
    text("name", Call.Name);
    place(Call.Where);
  }
  void members(const Peak &P) {
    place(P.Where);
    J.attribute("live", P.Live);
    text("function", P.Function);
    list("inlined_at", P.InlinedAt);
    if (P.BeforePtxas)
      J.attribute("before_ptxas", true);
    text("rest", P.Rest);
  }
  void members(const Holder &H) {
    place(H.Where);
    J.attribute("held", H.Held);
    texts("variables", H.Variables);
    text("library", H.Library);
    if (H.ByUse)
      J.attribute("by_use", true);
  }
  void members(const MemoryPart &Part) {
    text("kind", Part.Kind);
    text("name", Part.Name);
    place(Part.Where);
    J.attribute("bytes", Part.Bytes);
  }
  void members(const SpillSite &Site) {
    place(Site.Where);
    text("function", Site.Function);
    J.attribute("loop_depth", Site.LoopDepth);
    J.attribute("stores", Site.Stores);
    J.attribute("loads", Site.Loads);
  }
  void members(const TriedAdvice &Tried) {
    text("kind", Tried.Kind);
    J.attribute("limit", Tried.Limit);
    J.attribute("waves", Tried.Waves);
    object("resources", Tried.Resources);
    text("how", Tried.How);
  }
  void members(const Explanation &E) {
    object("peak", E.Peak);
    list("lines", E.Lines);
    if (E.Peak)
      J.attribute("unattributed", E.Unattributed);
    list("scratch", E.Scratch);
    list("spills", E.Spills);
    list("calls", E.Calls);
    list("shared", E.Shared);
    list("tried", E.Tried);
    texts("hints", E.Hints);
  }

public:
  explicit Writer(json::OStream &J) : J(J) {}

  void members(const Kernel &K) {
    text("id", K.Id);
    text("symbol", K.Symbol);
    text("name", K.Name);
    place(K.Where);
    text("arch", K.Target.Arch);
    if (K.Target.WaveSize)
      J.attribute("wave_size", K.Target.WaveSize);
    if (K.Target.CUMode)
      J.attribute("cu_mode", true);
    text("compiler", K.Compiler);
    text("basis", key(K.Basis));
    texts("missing", K.Missing, /*Always=*/true);
    texts("notes", K.Notes);
    object("resources", K.Resources);
    object("launch", K.Launch);
    object("occupancy", K.Occupancy);
    object("explain", K.Explain);
  }

  void members(ArrayRef<Kernel> Kernels, const RecordOrigin &Origin) {
    text("format", RecordFormatName);
    J.attribute("version", RecordFormatVersion);
    text("directory", Origin.Directory);
    text("source", Origin.Source);
    J.attributeArray("kernels", [&] {
      for (const Kernel &K : Kernels)
        J.object([&] { members(K); });
    });
  }
};
} // namespace

void occ::writeKernel(json::OStream &J, const Kernel &K) {
  J.object([&] { Writer(J).members(K); });
}

void occ::writeRecord(raw_ostream &OS, ArrayRef<Kernel> Kernels,
                      const RecordOrigin &Origin) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] { Writer(J).members(Kernels, Origin); });
  OS << '\n';
}
