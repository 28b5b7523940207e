// occ-remarks-worker: reads one Job from standard input and does it.

#include "Object/AmdCodeObject.h"
#include "Support/Text.h"
#include "Trial/Assembler.h"
#include "Trial/Backend.h"
#include "Trial/CompileJob.h"
#include "Trial/IRInput.h"
#include "Trial/NvidiaBuild.h"
#include "Trial/Protocol.h"
#include "Trial/Supervisor.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

using namespace llvm;
using namespace occ;

static Error runAssembly(Progress &P) {
  P.begin("the assembler");
  Expected<std::string> Object =
      assembleAmd(P.J.Inputs.front().Bytes, P.J.Arch);
  if (!Object)
    return Object.takeError();
  return readAmdCodeObject(*Object).moveInto(P.Result.Kernels.front());
}

static Error run(Progress &P) {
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
  return supervise([&](const std::string &Folder) {
    Progress P(*J, Folder);
    if (Error E = run(P))
      P.Result.Problem = toString(std::move(E));
    P.begin("");
  });
}
