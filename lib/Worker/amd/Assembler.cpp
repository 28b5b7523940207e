#include "Worker/amd/Assembler.h"
#include "Support/Compat.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Worker/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace occ;

/// The rest of the first line that has \p Directive.
static StringRef operandOf(StringRef Text, StringRef Directive) {
  return Text.split(Directive).second.split('\n').first.trim(" \t\r\"");
}

Expected<std::string> occ::assembleAmd(StringRef Text, StringRef DefaultArch) {
  Text = withoutByteOrderMark(Text);
  StringRef Id = operandOf(Text, ".amdgcn_target");
  Id = Id.contains("gfx") ? Id.substr(Id.find("gfx")) : DefaultArch;
  if (Id.empty())
    return failure("the assembly names no chip; give one with --arch");
  // The wave size is in no target ID, but the assembler must know it.
  bool IsWave64 = operandOf(Text, ".wavefront_size:") == "64";
  Expected<std::unique_ptr<TargetMachine>> Machine =
      createMachine(Triple("amdgcn-amd-amdhsa"), Id.split('"').first,
                    IsWave64 ? "+wavefrontsize64" : "", /*OptLevel=*/0);
  if (!Machine)
    return Machine.takeError();
  auto &TM = static_cast<compat::CodeGenMachine &>(**Machine);

  std::string Complaint;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), {});
  auto Note = [](const SMDiagnostic &D, void *First) {
    auto &Message = *static_cast<std::string *>(First);
    if (Message.empty() && D.getKind() == SourceMgr::DK_Error)
      Message = ("line " + Twine(D.getLineNo()) + ": " + D.getMessage()).str();
  };
  Sources.setDiagHandler(Note, &Complaint);
  MCContext Context(TM.getTargetTriple(), TM.getMCAsmInfo(),
                    TM.getMCRegisterInfo(), TM.getMCSubtargetInfo(), &Sources,
                    &TM.Options.MCOptions);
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
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, Context, **Streamer, *TM.getMCAsmInfo()));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      TM.getTarget().createMCAsmParser(*TM.getMCSubtargetInfo(), *Parser,
                                       *TM.getMCInstrInfo(),
                                       TM.Options.MCOptions));
  Parser->setTargetParser(*TargetParser);
  if (Parser->Run(/*NoInitialTextSection=*/false) || Context.hadError())
    return failure("cannot assemble it: " + Complaint);
  return Object.str().str();
}
