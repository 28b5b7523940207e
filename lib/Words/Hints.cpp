// The sentences on what an explanation lacks.

#include "Words/ExplainNotes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static std::string flagForLines(const Kernel &K) {
  if (K.Origin.Producer == Producer::Cray)
    return K.Origin.Language == Language::Fortran ? "-G2" : "-g";
  if (K.Origin.Producer == Producer::PGI)
    return "-gpu=lineinfo";
  return K.Target.isNvidia()
             ? "-lineinfo for nvcc, or -gline-tables-only for clang"
             : "-g or -gline-tables-only";
}

static std::string hintText(const Hint &H, const Kernel &K) {
  const std::string Nothing = "nothing to explain: ";
  uint64_t Dynamic = K.Launch.DynamicSharedBytes.value_or(0);
  switch (H.Kind) {
  case HintKind::Failed:
    return Nothing + H.Detail;
  case HintKind::NoCode:
    return Nothing + "there is no code for this kernel";
  case HintKind::NotRecorded:
    return Nothing + "its record was written without explain; compile with "
                     "OCC_REMARKS_EXPLAIN=1, or give the object or the program";
  case HintKind::Unreadable:
    return Nothing + "its machine code could not be read";
  case HintKind::OtherProgram:
    return Nothing + "the trial explained code with a better occupancy at this "
                     "launch; explain the linked program instead";
  case HintKind::NoDebugInfo:
    return "add -g for the lines and variables behind these numbers, or "
           "-gline-tables-only for the lines";
  case HintKind::NoLineTable:
    return "this code has no line table, so addresses stand for lines; for "
           "lines, compile with " +
           flagForLines(K);
  case HintKind::Stripped:
    return "the code object is stripped, so the functions that the kernel "
           "calls were not read";
  case HintKind::MayBeArrays:
    return "a callee has a private array, and accesses to its fixed elements "
           "may have been counted as spills";
  case HintKind::IndexedRegisters:
    return "the code keeps an array in registers and indexes it, so more may "
           "be live than the peak shows";
  case HintKind::NoInstructions:
    return "the registers that ptxas gave out are not explained: " +
           (H.Detail.empty() ? "nvdisasm printed no code for this kernel"
                             : H.Detail);
  case HintKind::OldCubin:
    return "only code from CUDA 13 or later shows where it spills";
  case HintKind::StaleAdvice:
    return "advice that was tried for another launch is left out; to try it "
           "for this one, give the objects with --block-size=" +
           utostr(K.Launch.BlockSize) +
           (Dynamic ? " --dynamic-shared=" + utostr(Dynamic) : "");
  case HintKind::LimitFailed:
    return "the trial under a limit of " + utostr(H.Limit) +
           " failed: " + H.Detail;
  case HintKind::NeedsOpt:
    return "for tried advice, give the IR to opt -passes=occ-remarks";
  }
  llvm_unreachable("every kind has a case");
}

std::vector<std::string> occ::hintTexts(const Kernel &K) {
  std::vector<std::string> Texts = K.Explain->QuotedHints;
  for (const Hint &H : K.Explain->Hints)
    if (std::string Text = hintText(H, K); !is_contained(Texts, Text))
      Texts.push_back(Text);
  return Texts;
}
