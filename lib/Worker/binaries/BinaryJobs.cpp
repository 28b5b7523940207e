// The jobs that read the instructions of finished code.

#include "Disassembly/AmdBinary.h"
#include "Disassembly/AmdCode.h"
#include "Disassembly/HostBinary.h"
#include "Object/AmdLDS.h"
#include "Object/Formats.h"
#include "Object/HostFile.h"
#include "Worker/Jobs.h"
#include "Worker/nvidia/CudaTools.h"
#include <map>
#include <sys/resource.h>

using namespace llvm;
using namespace occ;

/// Limits the memory of this process and of its children, such as nvdisasm.
static void limitMemory() {
  constexpr rlim_t MostBytes = rlim_t(4) << 30;
  if (rlimit Limit; getrlimit(RLIMIT_DATA, &Limit) == 0) {
    Limit.rlim_cur = std::min(Limit.rlim_cur, MostBytes);
    setrlimit(RLIMIT_DATA, &Limit);
  }
}

void occ::explainBinary(JobContext &P, StringRef Image) {
  constexpr StringLiteral Step = "reading the machine code";
  limitMemory();
  P.begin(Step);
  if (formatOf(Image) == Format::Cubin)
    return P.add(CudaTools(P, "").explain(Image, P.kernels()));
  // Send each kernel at once, so a crash cannot lose it, and restart the timer.
  explainAmdBinary(Image, P.kernels(), [&](const KernelFacts &Facts) {
    P.add({Facts});
    P.begin(Step);
  });
}

static bool touchesLDS(const AmdInstruction &I) {
  static constexpr StringLiteral Others[] = {"PERMUTE", "SWIZZLE", "NOP",
                                             "GWS"};
  return I.Opcode.starts_with("DS_") && none_of(Others, [&](StringRef Word) {
           return I.Opcode.contains(Word);
         });
}

void occ::findLDSUse(JobContext &P, StringRef Image) {
  limitMemory();
  std::map<unsigned, std::unique_ptr<AmdDecoder>> ByWaveSize;
  for (const LDSSuspect &Suspect : findLDSSuspects(Image, P.J.Known)) {
    P.begin("reading the machine code");
    const Gpu &Target = Suspect.Kernel->Target;
    std::unique_ptr<AmdDecoder> &Decoder = ByWaveSize[Target.WaveSize];
    if (!Decoder && errorToBool(AmdDecoder::create(Target).moveInto(Decoder)))
      return;
    KernelFacts Facts{Evidence::LDSSearch, Suspect.Kernel->Symbol};
    if (any_of(Suspect.Functions, [&](ArrayRef<uint8_t> Bytes) {
          auto Code = expectedToOptional(Decoder->decode(Bytes, 0));
          return !Code || any_of(Code->Instructions, touchesLDS);
        }))
      Facts.DynamicShared = DynamicShared::Possible;
    P.add({Facts});
  }
}

void occ::findHostLaunches(JobContext &P) {
  std::unique_ptr<HostDecoder> Decoder = HostDecoder::create();
  for (auto [Index, Input] : enumerate(P.J.Inputs)) {
    P.begin("reading the host's code");
    FileOfPieces File = readPieces(Input.Name, Input.Bytes);
    // Send the object's digest, because a link's record lists its objects.
    if (std::string Digest = P.J.InLink ? File.digest() : ""; !Digest.empty()) {
      P.useObject({Input.Name, Digest});
      P.declare(Index, {{Evidence::HostBinary, ""}});
    }
    for (const Piece &Host : File.Launchers)
      if (Decoder)
        for (HostLaunch &L : findLaunchesInBinary(Host.Bytes, *Decoder))
          P.launch(Index, std::move(L));
  }
}
