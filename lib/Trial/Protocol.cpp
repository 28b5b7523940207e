#include "Trial/Protocol.h"
#include "Record/RecordFormat.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace occ;

namespace {
constexpr StringLiteral Greeting = "occ-remarks " OCC_VERSION;
using KernelList = std::vector<Kernel>;

/// The members of each message, once for both directions.
template <typename Coder, typename T> void members(Coder &Code, T &Value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Job>)
    Code(Value.Kind, Value.Inputs, Value.Link, Value.SameCompiler, Value.Arch,
         Value.OptLevel, Value.Toolchain, Value.LLVMOptions, Value.Ptxas,
         Value.PtxasOptions, Value.PtxasFollows, Value.LibraryCalls,
         Value.Known, Value.Settings.Given);
  else if constexpr (std::is_same_v<Plain, JobInput>)
    Code(Value.Name, Value.Bytes, Value.Report);
  else if constexpr (std::is_same_v<Plain, Checkpoint>)
    Code(Value.Step, Value.Result.Kernels, Value.Result.Modules,
         Value.Result.Problem);
  else if constexpr (std::is_same_v<Plain, ModuleSurvey>)
    Code(Value.Arch, Value.HasKernels, Value.Strong, Value.Weak,
         Value.Undefined);
  else
    Code(Value.first, Value.second);
}

class Encoder {
  template <typename T> void put(const T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Bytes.append(8, '\0');
      support::endian::write64le(&Bytes[Bytes.size() - 8], uint64_t(Value));
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      // Padded, so that every input starts aligned.
      put(Value.size());
      Bytes.append(Value.data(), Value.size());
      Bytes.resize(alignTo(Bytes.size(), 8));
    } else {
      members(*this, Value);
    }
  }
  template <typename T> void put(const std::optional<T> &Value) {
    (*this)(Value.has_value(), Value.value_or(T()));
  }
  template <typename T> void put(const std::vector<T> &Values) {
    put(Values.size());
    for (const T &Value : Values)
      put(Value);
  }
  void put(const KernelList &Kernels) {
    std::string Text;
    raw_string_ostream OS(Text);
    writeRecord(OS, Kernels);
    put(Text);
  }

public:
  std::string Bytes;
  template <typename... T> void operator()(const T &...Values) {
    (put(Values), ...);
  }
};

class Decoder {
  StringRef Rest;

  StringRef take(uint64_t Size) {
    Failed |= Size > Rest.size();
    StringRef Taken = Rest.take_front(Failed ? 0 : Size);
    Rest = Rest.substr(alignTo(Taken.size(), 8));
    return Taken;
  }
  uint64_t number() {
    StringRef Word = take(8);
    return Failed ? 0 : support::endian::read64le(Word.data());
  }
  template <typename T> void get(T &Value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
      Value = T(number());
    else if constexpr (std::is_convertible_v<T, StringRef>)
      Value = T(take(number()));
    else
      members(*this, Value);
  }
  template <typename T> void get(std::optional<T> &Value) {
    bool Present = number();
    get(Value.emplace());
    if (!Present)
      Value.reset();
  }
  template <typename T> void get(std::vector<T> &Values) {
    for (uint64_t Left = number(); Left && !Failed; --Left)
      get(Values.emplace_back());
  }
  void get(KernelList &Kernels) {
    std::optional<Record> Read = expectedToOptional(readRecord(take(number())));
    Failed |= !Read;
    if (Read)
      Kernels = std::move(Read->Kernels);
  }

public:
  bool Failed = false;
  explicit Decoder(StringRef Bytes) : Rest(Bytes) {}
  template <typename... T> void operator()(T &...Values) { (get(Values), ...); }
};
} // namespace

std::string occ::encodeJob(const Job &J) {
  Encoder Code;
  Code(Greeting, J);
  return std::move(Code.Bytes);
}

std::optional<Job> occ::decodeJob(StringRef Bytes) {
  Decoder Code(Bytes);
  StringRef Sender;
  Job J;
  Code(Sender);
  if (Sender != Greeting)
    return std::nullopt;
  Code(J);
  if (Code.Failed)
    return std::nullopt;
  for (const auto &[Name, Value] : std::exchange(J.Settings.Given, {}))
    consumeError(J.Settings.set(Name, Value));
  return J;
}

std::string occ::encodeCheckpoint(const Checkpoint &C) {
  Encoder Inner, Outer;
  Inner(C);
  Outer(Inner.Bytes);
  return std::move(Outer.Bytes);
}

std::optional<Checkpoint> occ::decodeLastCheckpoint(StringRef Bytes) {
  StringRef Last, Next;
  for (Decoder Outer(Bytes); Outer(Next), !Outer.Failed;)
    Last = Next;
  Decoder Inner(Last);
  Checkpoint C;
  Inner(C);
  return Inner.Failed ? std::nullopt : std::optional(std::move(C));
}
