// LLVM has no extension point that sees emitted code. So this file wraps each
// back end's constructors in the target registry. The streamers' wrappers copy
// the output, and the AsmPrinter's wrapper adds a handler.

#include "CodeGen/CodeGenHook.h"
#include "Support/Compat.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace occ;

namespace {
// LLVM has no accessor for these two private members. C++ lets an explicit
// instantiation name private members, which gives us access.
raw_ostream *&underlyingStream(formatted_raw_ostream &OS);
Target::ELFStreamerCtorTy elfStreamerConstructor(const Target &T);
template <auto Stream, auto Constructor> struct PrivateMembers {
  friend raw_ostream *&underlyingStream(formatted_raw_ostream &OS) {
    return OS.*Stream;
  }
  friend Target::ELFStreamerCtorTy elfStreamerConstructor(const Target &T) {
    return T.*Constructor;
  }
};
template struct PrivateMembers<&formatted_raw_ostream::TheStream,
                               &Target::ELFStreamerCtorFn>;

/// A stream that forwards each write without buffering, and keeps a copy.
class Tee final : public raw_pwrite_stream {
  raw_ostream &Out;
  uint64_t Start;

  void write_impl(const char *Data, size_t Size) override {
    Out.write(Data, Size);
    Copy.append(Data, Size);
  }
  // Only an object writer calls this, and then Out is a stream that can seek.
  void pwrite_impl(const char *Data, size_t Size, uint64_t Offset) override {
    static_cast<raw_pwrite_stream &>(Out).pwrite(Data, Size, Offset);
    if (Offset >= Start && Offset - Start + Size <= Copy.size())
      Copy.replace(Offset - Start, Size, Data, Size);
  }
  uint64_t current_pos() const override { return Out.tell(); }

public:
  std::string Copy;

  explicit Tee(raw_ostream &Out)
      : raw_pwrite_stream(/*Unbuffered=*/true), Out(Out), Start(Out.tell()) {}
  raw_ostream &original() { return Out; }
};

/// The output of the streamer that this thread made last. The AsmPrinter that
/// will own that streamer is made right after it.
struct Output {
  const MCStreamer *Streamer = nullptr;
  /// The Handler takes ownership of this Tee. Without a Handler the Tee is
  /// leaked, because the streamer still writes to it.
  Tee *Object = nullptr;
  formatted_raw_ostream *Text = nullptr;
};
thread_local Output Latest;

class Handler final : public AsmPrinterHandler {
  std::unique_ptr<CodeGenListener> Listener;
  std::unique_ptr<Tee> Copier;
  formatted_raw_ostream *Text;
  const Module *M = nullptr;
  bool Ended = false;

public:
  Handler(std::unique_ptr<CodeGenListener> Listener, const Output &Out)
      : Listener(std::move(Listener)), Copier(Out.Object), Text(Out.Text) {
    if (!Text)
      return;
    Text->flush();
    Copier = std::make_unique<Tee>(*underlyingStream(*Text));
    underlyingStream(*Text) = Copier.get();
  }

  /// Reports the output here, because the object is written after endModule.
  /// The streamer, the module and the compiler's diagnostics are still alive.
  ~Handler() override {
    if (Text) {
      Text->flush();
      underlyingStream(*Text) = &Copier->original();
    }
    if (Listener && M && Ended && Copier)
      Listener->finished(*M, {Copier->Copy, Text != nullptr});
  }

  void beginModule(Module *Begun) override { M = Begun; }
  void endModule() override { Ended = true; }
  void beginFunction(const MachineFunction *) override {}
  void endFunction(const MachineFunction *MF) override {
    if (Listener)
      Listener->function(*MF);
  }
};

ListenerFactory CreateListener;

/// From LLVM 23 on, only llc's -march=amdgcn selects the back end "amdgcn".
constexpr StringLiteral BackEnds[] = {"amdgpu", "amdgcn", "nvptx64", "nvptx"};

/// One instance per back end, since the registry holds plain function pointers.
template <size_t Index> class Wrappers {
  static inline Target Original;

  static MCStreamer *elfStreamer(const Triple &T, MCContext &Context,
                                 std::unique_ptr<MCAsmBackend> &&Backend,
                                 std::unique_ptr<MCObjectWriter> &&Writer,
                                 std::unique_ptr<MCCodeEmitter> &&Emitter) {
    auto &Given = static_cast<ELFObjectWriter &>(*Writer);
    auto *Copier = new Tee(Given.OS);
    Writer = Given.DwoOS ? Backend->createDwoObjectWriter(*Copier, *Given.DwoOS)
                         : Backend->createObjectWriter(*Copier);
    MCStreamer *Streamer = elfStreamerConstructor(Original)(
        T, Context, std::move(Backend), std::move(Writer), std::move(Emitter));
    Latest = {Streamer, Copier, nullptr};
    return Streamer;
  }

  static MCTargetStreamer *asmTargetStreamer(MCStreamer &Streamer,
                                             formatted_raw_ostream &OS,
                                             MCInstPrinter *Printer) {
    Latest = {&Streamer, nullptr, &OS};
    return Original.createAsmTargetStreamer(Streamer, OS, Printer);
  }

  static AsmPrinter *asmPrinter(TargetMachine &TM,
                                std::unique_ptr<MCStreamer> &&Streamer) {
    // With -filetype=null there is no output to read. So write assembly to a
    // stream that discards it, and let the Handler keep a copy.
    if (Latest.Streamer != Streamer.get())
      if (auto Text = expectedToOptional(
              static_cast<compat::CodeGenMachine &>(TM).createMCStreamer(
                  nowhere(), nullptr, CodeGenFileType::AssemblyFile,
                  Streamer->getContext())))
        Streamer = std::move(*Text);
    Output Out = Latest.Streamer == Streamer.get() ? Latest : Output();
    Latest = {};
    AsmPrinter *Printer = Original.createAsmPrinter(TM, std::move(Streamer));
    if (Printer)
      Printer->addAsmPrinterHandler(
          std::make_unique<Handler>(CreateListener(), Out));
    return Printer;
  }

  static raw_pwrite_stream &nowhere() {
    thread_local raw_null_ostream Stream;
    return Stream;
  }

public:
  static void install(Target &T) {
    if (T.getName() != BackEnds[Index])
      return;
    Original = T;
    if (elfStreamerConstructor(T))
      TargetRegistry::RegisterELFStreamer(T, elfStreamer);
    TargetRegistry::RegisterAsmTargetStreamer(T, asmTargetStreamer);
    TargetRegistry::RegisterAsmPrinter(T, asmPrinter);
  }
};
} // namespace

void occ::hookCodeGeneration(ListenerFactory Create) {
  CreateListener = Create;
  for (const Target &Registered : TargetRegistry::targets()) {
    auto &T = const_cast<Target &>(Registered);
    Wrappers<0>::install(T);
    Wrappers<1>::install(T);
    Wrappers<2>::install(T);
    Wrappers<3>::install(T);
  }
}
