#include "Record/Mapping.h"
#include "Support/Text.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace occ;

json::Value occ::jsonText(StringRef Text) { return validUTF8(Text); }

namespace {
/// The writing side of Mapping.h.
class Writer {
  json::OStream &J;

  template <typename T> void write(std::optional<T> &Value) { write(*Value); }
  template <typename T> void write(std::vector<T> &Items) {
    J.array([&] {
      for (T &Item : Items)
        write(Item);
    });
  }
  template <typename T> void write(T &Value) {
    if constexpr (std::is_integral_v<T>)
      J.value(Value);
    else if constexpr (std::is_same_v<T, double>)
      J.rawValue([&](raw_ostream &OS) { OS << format("%.15g", Value); });
    else if constexpr (std::is_same_v<T, std::string>)
      J.value(jsonText(Value));
    else if constexpr (std::is_enum_v<T>)
      J.value(keysOf(Value)[unsigned(Value)]);
    else
      J.object([&] { mapFields(*this, Value); });
  }

  template <typename T> static bool isEmpty(const std::optional<T> &Value) {
    return !Value;
  }
  template <typename T> static bool isEmpty(const T &Value) {
    if constexpr (std::is_scalar_v<T>)
      return Value == T();
    else
      return Value.empty();
  }

public:
  explicit Writer(json::OStream &J) : J(J) {}

  template <typename T> void always(StringRef Key, T &Value) {
    J.attributeBegin(Key);
    write(Value);
    J.attributeEnd();
  }
  template <typename T> void required(StringRef Key, T &Value) {
    always(Key, Value);
  }
  template <typename T> void optional(StringRef Key, T &Value) {
    if (!isEmpty(Value))
      always(Key, Value);
  }
  void check(bool, StringRef, StringRef) {}

  /// The mapping serves the reader too, so it cannot take constant values.
  template <typename T> void fieldsOf(const T &Value) {
    mapFields(*this, const_cast<T &>(Value));
  }
};
} // namespace

void occ::writeKernel(json::OStream &J, const Kernel &K) {
  J.object([&] { Writer(J).fieldsOf(K); });
}

void occ::writeRecord(raw_ostream &OS, ArrayRef<Kernel> Kernels,
                      const BuildStep &Step) {
  auto WriteAll = [&](json::OStream &J) {
    for (const Kernel &K : Kernels)
      writeKernel(J, K);
  };
  writeRecordWith(OS, WriteAll, Step);
}

void occ::writeRecordWith(raw_ostream &OS,
                          function_ref<void(json::OStream &)> WriteAll,
                          const BuildStep &Step) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("format", RecordFormatName);
    J.attribute("version", RecordFormatVersion);
    Writer(J).fieldsOf(Step);
    J.attributeArray("kernels", [&] { WriteAll(J); });
  });
  OS << '\n';
}
