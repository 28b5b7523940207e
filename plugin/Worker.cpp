#include "Worker.h"
#include "PluginState.h"
#include "Search/Advice.h"
#include "Support/Files.h"
#include "Trial/Holder.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;
using namespace occ;

static std::string besidePlugin(StringRef Name) {
  Dl_info Self = {};
  dladdr(reinterpret_cast<void *>(&besidePlugin), &Self);
  return (sys::path::parent_path(Self.dli_fname) + "/" + Name).str();
}

std::string occ::holderPath() { return besidePlugin(HolderName); }

JobResult occ::runInWorker(const Job &J, const ProcessResult *Earlier) {
  std::string Worker = besidePlugin(WorkerName);
  JobResult Result = runWithAdvice(J, [&](const Job &One) {
    return runJob(Worker, One, std::exchange(Earlier, nullptr));
  });
  for_each(Result.Transcript, printStep);
  if (!Result.Notice.empty())
    PluginState::get().complain(Result.Notice);
  return Result;
}
