#include "Driver/Inputs.h"
#include "Model/Occupancy.h"
#include "Model/RecordFormat.h"
#include "Support/Files.h"
#include "Support/Text.h"

using namespace llvm;
using namespace occ;

static Expected<Record> readRecordFile(const std::string &Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  Expected<Record> Read = readRecord((*Buffer)->getBuffer());
  if (!Read)
    return failureIn(Path, Read.takeError());
  return Read;
}

LoadedKernels occ::loadKernels(ArrayRef<std::string> Paths,
                               const InputOptions &Options) {
  LoadedKernels Loaded;
  for (const std::string &Path : Paths) {
    Expected<Record> Read = readRecordFile(Path);
    if (!Read) {
      Loaded.Errors.push_back(toString(Read.takeError()));
      continue;
    }
    for (Kernel &K : Read->Kernels) {
      if (!Options.Settings.selects(K) ||
          (!Options.Arch.empty() && K.Target.processor() != Options.Arch))
        continue;
      if (Options.Settings.applyLaunch(K) || !K.Occupancy)
        evaluate(K);
      Loaded.Kernels.push_back(std::move(K));
    }
  }
  stable_sort(Loaded.Kernels, inSourceOrder);
  return Loaded;
}
