// occ-remarks-worker: reads one Job from standard input and does it.

#include "Disassembly/HostBinary.h"
#include "Object/AmdCodeObject.h"
#include "Object/HostFile.h"
#include "Support/Text.h"
#include "Trial/Protocol.h"
#include "Worker/Backend.h"
#include "Worker/CompileJob.h"
#include "Worker/ExplainJob.h"
#include "Worker/IRInput.h"
#include "Worker/Supervisor.h"
#include "Worker/amd/Assembler.h"
#include "Worker/cache/JobCache.h"
#include "Worker/nvidia/NvidiaJobs.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;
using namespace occ;

static Error runAssembly(JobContext &P) {
  P.begin("the assembler");
  Expected<Assembled> Code = assembleAmd(P.J.Inputs.front().Bytes, P.J.Arch);
  if (!Code)
    return Code.takeError();
  Expected<FactList> Facts = readAmdCodeObject(Code->Object, Evidence::Binary);
  if (!Facts)
    return Facts.takeError();
  P.declare(0, *Facts);
  // The plugin explains from the code generator.
  if (!P.J.Settings.Explain || !P.J.Known.empty())
    return Error::success();
  if (Code->HasInstructions) {
    explainBinary(P, Code->Object);
    return Error::success();
  }
  for (const KernelFacts &Kernel : *Facts) {
    KernelFacts Excuse{Evidence::Disassembly, Kernel.Symbol};
    Excuse.Explain = nothingToExplain(
        "the instructions are too new for LLVM " LLVM_VERSION_STRING);
    P.add({Excuse});
  }
  return Error::success();
}

static Error findLaunches(JobContext &P) {
  std::unique_ptr<HostDecoder> Decoder = HostDecoder::create();
  for (auto [Index, Input] : enumerate(P.J.Inputs)) {
    P.begin("reading the host's code");
    FileOfPieces File = readPieces(Input.Name, Input.Bytes);
    // A link's record lists its objects.
    if (std::string Digest = P.J.InLink ? File.digest() : ""; !Digest.empty()) {
      P.useObject({Input.Name, Digest});
      P.declare(Index, {{Evidence::HostBinary, ""}});
    }
    for (const Piece &Host : File.Launchers)
      if (Decoder)
        for (HostLaunch &L : findLaunchesInBinary(Host.Bytes, *Decoder))
          P.launch(Index, std::move(L));
  }
  return Error::success();
}

static Error run(JobContext &P) {
  if (P.J.Inputs.empty())
    return Error::success();
  initializeBackends();
  switch (P.J.Kind) {
  case JobKind::Survey:
    return runSurvey(P);
  case JobKind::Advise:
  case JobKind::Compile:
    return runCompile(P);
  case JobKind::Assembly:
    return runAssembly(P);
  case JobKind::Ptx:
    return runPtx(P);
  case JobKind::Cubins:
    return runCubins(P);
  case JobKind::Explain:
    explainBinary(P, P.J.Inputs.front().Bytes);
    return Error::success();
  case JobKind::FindLaunches:
    return findLaunches(P);
  case JobKind::FindLDS:
    findLDSUse(P, P.J.Inputs.front().Bytes);
    return Error::success();
  }
  return failure("unknown job");
}

int main() {
  std::unique_ptr<MemoryBuffer> Request;
  if (!isatty(STDIN_FILENO))
    if (auto Input = MemoryBuffer::getSTDIN())
      Request = std::move(*Input);
  std::optional<Job> J = decodeJob(Request ? Request->getBuffer() : "");
  if (!J) {
    errs() << "error: " << WorkerName
           << " serves only the plugin and the command of its own release\n";
    return 2;
  }
  return supervise(J->Settings.Verbose, [&](const std::string &Folder) {
    JobContext P(*J, Folder);
    runWithCache(P, [&] {
      if (Error E = run(P))
        P.fail(toString(std::move(E)));
    });
    P.finish();
    // The caller has its result by now, whatever happens here.
    P.Cache.prune();
  });
}
