// occ-remarks calc: the occupancy that given resources would have.

#include "Analysis/Precedence.h"
#include "Command/CommandLine.h"
#include "Command/Commands.h"
#include "Command/Output.h"
#include "Hardware/Chips.h"
#include "Hardware/Occupancy.h"
#include "Hardware/Products.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace occ;

static constexpr StringLiteral AboutCalc =
    R"(Answers what-if questions: the occupancy, each resource's own limit, the next
level and the best block size. A resource that is not given sets no limit.

  occ-remarks calc --arch=MI250X --vgprs=122 --lds=16k
  occ-remarks calc --arch=sm_90 --registers=72 --block-size=128
)";

namespace {
struct Question {
  std::string Chip;
  Count BlockSize, WaveSize, DynamicShared;
  bool CUMode = false;
  occ::Resources Resources;
};
} // namespace

static void addFlags(CommandLine &Line, Question &Q) {
  auto Number = [&](StringRef Spelling, StringRef Help, Count &Target) {
    Line.add(Spelling, Help, [&Target](StringRef Value) {
      return parseCount(Value).moveInto(Target);
    });
  };
  auto Size = [&](StringRef Spelling, StringRef Help, Count &Target) {
    Line.add(Spelling, Help, [&Target](StringRef Value) {
      return parseSize(Value).moveInto(Target);
    });
  };
  Resources &R = Q.Resources;
  Line.section("The kernel");
  Line.add("--arch, -mcpu=CHIP", "gfx90a or sm_80, or a product: MI250X, A100",
           Q.Chip);
  Line.add("--block-size, --wg-size=N",
           "Threads per block: 128, 16x16 (default: 256)",
           [&Q](StringRef Value) {
             return parseBlockSize(Value, LargestCount).moveInto(Q.BlockSize);
           });
  Size("--shared, --lds=SIZE", "Static LDS or shared memory: 4096, 16k",
       R.SharedBytes);
  Size("--dynamic-shared=SIZE", "Dynamic LDS or shared memory",
       Q.DynamicShared);
  Line.section("AMD");
  Number("--vgprs=N", "VGPRs", R.VGPRs);
  Number("--agprs=N", "AGPRs, on top of --vgprs", R.AGPRs);
  Number("--sgprs=N", "SGPRs, with VCC and the other extra ones", R.SGPRs);
  Number("--wave-size=N", "32 or 64, on RDNA", Q.WaveSize);
  Line.add("--cu-mode", "On RDNA, CU mode instead of WGP mode", Q.CUMode);
  Line.section("NVIDIA");
  Number("--registers=N", "Registers per thread", R.Registers);
  Number("--barriers=N", "Barriers per block", R.Barriers);
}

/// Refuses a flag for something that the chip lacks. Ignoring it would mislead.
static Error checkFlags(const Question &Q, const Gpu &Target) {
  const Resources &R = Q.Resources;
  const AmdChip *Amd = findAmdChip(Target);
  auto Lacks = [&](StringRef Flag, StringRef Advice = "") {
    return failure(Flag + " does not apply to " + Target.Arch + Advice);
  };
  if (!Amd && R.VGPRs)
    return Lacks("--vgprs", "; use --registers");
  if (Amd && R.Registers)
    return Lacks("--registers", "; use --vgprs");
  if (!Amd && R.SGPRs)
    return Lacks("--sgprs");
  if (R.AGPRs.value_or(0) && (!Amd || Amd->AGPRs == AGPRFile::None))
    return Lacks("--agprs");
  if (Amd && R.Barriers)
    return Lacks("--barriers");
  if (!Amd && Q.CUMode)
    return Lacks("--cu-mode");
  if (Q.WaveSize && Q.WaveSize != unitOf(Target)->WaveSize)
    return Lacks("--wave-size=" + utostr(*Q.WaveSize));
  return Error::success();
}

static Expected<Kernel> answer(const Question &Q) {
  Kernel K;
  K.Id = K.Name = "calc";
  K.Target = {archNamed(Q.Chip), unsigned(Q.WaveSize.value_or(0)), Q.CUMode};
  if (!unitOf(K.Target))
    return failure(
        "there is no model of '" + Q.Chip + "'. The chips are " +
        join(knownProcessors(), ", ") + "; the products are " +
        join(map_range(products(), [](const Product &P) { return P.Name; }),
             ", "));
  if (Error E = checkFlags(Q, K.Target))
    return E;
  const AmdChip *Amd = findAmdChip(K.Target);
  K.Target.CUMode &= Amd && Amd->IsRDNA;

  Resources &R = K.Resources = Q.Resources;
  bool HasRegisters = R.vectorRegisters().has_value();
  if (Amd && R.AGPRs.value_or(0))
    R.VGPRs = std::min(combinedVGPRs(*Amd, R.VGPRs.value_or(0), *R.AGPRs),
                       LargestCount);
  R.SharedBytes = R.SharedBytes.value_or(0);
  K.Launch.DynamicSharedBytes = Q.DynamicShared.value_or(0);
  if (Q.BlockSize) {
    K.Launch.BlockSize = *Q.BlockSize;
    K.Launch.From = BlockSizeFrom::User;
  }
  if (!HasRegisters)
    K.Doubts = {{DoubtKind::NotGiven, Amd ? "--vgprs" : "--registers"}};
  K.Basis = basisOf(Evidence::Given, /*LacksCallees=*/false, K.Doubts);

  Resources Counted = R;
  (Amd ? Counted.VGPRs : Counted.Registers) = R.vectorRegisters().value_or(0);
  K.Occupancy = computeOccupancy(K.Target, Counted, K.Launch);
  return K;
}

static void printChips(raw_ostream &OS) {
  for (StringRef Chip : knownProcessors()) {
    OS << Chip;
    for (const Product &P : products())
      if (P.Arch == Chip)
        OS << ' ' << P.Name;
    OS << '\n';
  }
}

Expected<int> occ::calcCommand(ArrayRef<std::string> Arguments) {
  CommandLine Line("calc", "--arch=CHIP [FLAGS]", AboutCalc);
  Question Q;
  const OutputFormat *Format = nullptr;
  bool List = false;
  std::string Path = "-";
  Line.addFormat(&OutputFormat::Answer, Format);
  Line.add("-o, --output=FILE", "Write to FILE", Path);
  Line.add("--list-chips", "List the chips and their products", List);
  addFlags(Line, Q);
  if (Error E = Line.parse(Arguments))
    return E;
  if (!Line.Operands.empty())
    return Line.misuse("'" + Line.Operands.front() + "' is not a flag");

  std::string Text;
  raw_string_ostream OS(Text);
  if (List) {
    printChips(OS);
  } else if (Q.Chip.empty()) {
    return Line.misuse("--arch is needed");
  } else if (Expected<Kernel> K = answer(Q); !K) {
    return K.takeError();
  } else {
    View How{screenOf(Path), {}, {}};
    if (const Product *Named = findProduct(Q.Chip))
      How.Product = Named->Name;
    How.Kernels = *K;
    Format->Answer(OS, How);
  }
  if (Error E = writeOutput(Path, Text))
    return E;
  return ExitFine;
}
