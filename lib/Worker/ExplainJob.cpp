#include "Worker/ExplainJob.h"
#include "Disassembly/AmdBinary.h"
#include "Object/Formats.h"
#include "Worker/nvidia/CudaTools.h"
#include <sys/resource.h>

using namespace llvm;
using namespace occ;

/// Holds for nvdisasm too.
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
  // Each kernel has its own time limit, and a crash costs none before it.
  explainAmdBinary(Image, P.kernels(), [&](const KernelFacts &Facts) {
    P.add({Facts});
    P.begin(Step);
  });
}
