#include "Worker.h"
#include "Experiments/Advisor.h"
#include "Support/Files.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;
using namespace occ;

std::string occ::workerPath() {
  Dl_info Self = {};
  dladdr(reinterpret_cast<void *>(&workerPath), &Self);
  return (sys::path::parent_path(Self.dli_fname) + "/" + WorkerName).str();
}

JobResult occ::runInWorker(const Job &J) {
  std::string Worker = workerPath();
  JobResult Result = runWithExperiments(
      J, [&](const Job &One) { return runJob(Worker, One); });
  for_each(Result.Transcript, printOwnLine);
  return Result;
}
