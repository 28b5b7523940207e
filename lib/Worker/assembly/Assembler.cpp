// Turns AMD assembly into a code object, so that the usual reader can give its
// totals. The assembly text has the register counts only as formulas.

#include "Hardware/Chips.h"
#include "Hardware/Triples.h"
#include "Object/AmdCodeObject.h"
#include "Object/Formats.h"
#include "Support/Compat.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Worker/Jobs.h"
#include "Worker/assembly/NewerAssembly.h"
#include "Worker/compile/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace occ;

namespace {
struct Assembled {
  std::string Object;
  /// False if the instructions were too new for this LLVM. The totals are right
  /// even so.
  bool HasInstructions = true;
};
} // namespace

/// Returns the text after the first \p Directive, up to the end of that line.
static StringRef operandOf(StringRef Text, StringRef Directive) {
  return Text.split(Directive).second.split('\n').first.trim(" \t\r\"");
}

static Expected<std::unique_ptr<TargetMachine>> machineFor(StringRef Arch,
                                                           StringRef Text) {
  // The wave size is in no target ID, but the assembler must know it.
  bool IsWave64 = operandOf(Text, ".wavefront_size:") == "64";
  return createMachine(Triple(PlainAmdTriple), Arch,
                       IsWave64 ? "+wavefrontsize64" : "", /*OptLevel=*/0);
}

static Expected<std::string> assemble(StringRef Text, TargetMachine &Machine) {
  auto &TM = static_cast<compat::CodeGenMachine &>(Machine);
  std::string Complaint;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), {});
  auto Note = [](const SMDiagnostic &D, void *First) {
    auto &Message = *static_cast<std::string *>(First);
    if (Message.empty() && D.getKind() == SourceMgr::DK_Error)
      Message = ("line " + Twine(D.getLineNo()) + ": " + D.getMessage()).str();
  };
  Sources.setDiagHandler(Note, &Complaint);
  std::unique_ptr<MCContext> OwnContext = compat::createMCContext(TM, &Sources);
  MCContext &Context = *OwnContext;
  Context.setDiagnosticHandler(
      [&](const SMDiagnostic &D, auto &&...) { Note(D, &Complaint); });
  std::unique_ptr<MCObjectFileInfo> FileInfo(
      TM.getTarget().createMCObjectFileInfo(Context, /*PIC=*/true));
  Context.setObjectFileInfo(FileInfo.get());

  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  auto Streamer =
      TM.createMCStreamer(OS, nullptr, CodeGenFileType::ObjectFile, Context);
  if (!Streamer)
    return Streamer.takeError();
  std::unique_ptr<MCAsmParser> Parser(createMCAsmParser(
      Sources, Context, **Streamer, compat::object(TM.getMCAsmInfo())));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      compat::createTargetAsmParser(TM, *Parser));
  Parser->setTargetParser(*TargetParser);
  if (Parser->Run(/*NoInitialTextSection=*/false) || Context.hadError())
    return failure("cannot assemble it: " + Complaint);
  return Object.str().str();
}

static bool isFromNewerLLVM(StringRef Text) {
  // Only LLVM 23 and later put "-unknown" between the triple and the chip.
  return producerOf(Text) > LLVM_VERSION_MAJOR ||
         (!compat::KnowsAmdgpuTriples &&
          operandOf(Text, ".amdgcn_target").contains("-unknown-gfx"));
}

/// Assembles for a chip that occ-remarks knows and this LLVM does not. Every
/// LLVM knows a similar chip, whose kernel descriptor has the same fields.
static std::optional<std::string> assembleForSimilarChip(StringRef Text,
                                                         const AmdChip &Chip) {
  auto Machine = expectedToOptional(
      machineFor(Chip.AGPRs == AGPRFile::Unified ? "gfx942" : "gfx1200", Text));
  // With more than 512 VGPRs, the descriptor counts in steps twice as large.
  std::optional<std::string> Outline =
      withoutInstructions(Text, Chip.MaxVGPRs > 512 ? 2 : 1);
  if (!Machine || !Outline)
    return std::nullopt;
  return expectedToOptional(assemble(*Outline, **Machine));
}

/// \p DefaultArch is used if the assembly names no target.
static Expected<Assembled> assembleAmd(StringRef Given, StringRef DefaultArch) {
  Given = withoutByteOrderMark(Given);
  StringRef Id = operandOf(Given, ".amdgcn_target");
  Id = Id.contains("gfx") ? Id.substr(Id.find("gfx")).split('"').first
                          : DefaultArch;
  if (Id.empty())
    return failure("the assembly names no chip; give one with --arch");
  std::string Text = withoutUnneededDirectives(Given);
  auto Rescue = [](std::optional<std::string> Object,
                   Error Why) -> Expected<Assembled> {
    if (!Object)
      return Why;
    consumeError(std::move(Why));
    return Assembled{std::move(*Object), /*HasInstructions=*/false};
  };

  Expected<std::unique_ptr<TargetMachine>> Machine = machineFor(Id, Text);
  if (!Machine) {
    const AmdChip *Chip = findAmdChip({Id.str()});
    return Rescue(Chip ? assembleForSimilarChip(Text, *Chip) : std::nullopt,
                  Machine.takeError());
  }
  Expected<std::string> Object = assemble(Text, **Machine);
  if (Object)
    return Assembled{std::move(*Object)};
  std::optional<std::string> Outline =
      isFromNewerLLVM(Given) ? withoutInstructions(Text, 1) : std::nullopt;
  return Rescue(Outline ? expectedToOptional(assemble(*Outline, **Machine))
                        : std::nullopt,
                Object.takeError());
}

Error occ::runAssembly(JobContext &P) {
  P.begin("the assembler");
  Expected<Assembled> Code = assembleAmd(P.J.Inputs.front().Bytes, P.J.Arch);
  if (!Code)
    return Code.takeError();
  Expected<FactList> Facts = readAmdCodeObject(Code->Object, Evidence::Binary);
  if (!Facts)
    return Facts.takeError();
  P.declare(0, *Facts);
  // Only the plugin passes known facts, and it explains the kernels on its own.
  if (!P.J.Settings.Explain || !P.J.Known.empty())
    return Error::success();
  if (Code->HasInstructions) {
    explainBinary(P, Code->Object);
    return Error::success();
  }
  for (const KernelFacts &Kernel : *Facts) {
    KernelFacts Excuse{Evidence::Disassembly, Kernel.Symbol};
    Excuse.Explain = onlyHint(
        {HintKind::Failed,
         "the instructions are too new for LLVM " LLVM_VERSION_STRING});
    P.add({Excuse});
  }
  return Error::success();
}
