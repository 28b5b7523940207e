#include "Worker/JobContext.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Trial/Protocol.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;
using namespace occ;

JobContext::JobContext(const Job &J, std::string Folder)
    : Folder(std::move(Folder)), J(J) {
  Result.Kernels.resize(J.Inputs.size());
}

void JobContext::begin(StringRef Step) {
  if (writeAll(STDOUT_FILENO, encodeCheckpoint({Step.str(), Result})))
    _exit(1);
  alarm(J.Settings.TimeoutSeconds);
}

Expected<std::string> JobContext::temporary(const Twine &Name) {
  if (std::error_code Status = sys::fs::create_directory(
          Folder, /*IgnoreExisting=*/true, sys::fs::owner_all))
    return failure("cannot make the temporary folder " + Folder + ": " +
                   Status.message());
  // Tools that we run put their own temporary files here too.
  setenv("TMPDIR", Folder.c_str(), /*overwrite=*/1);
  return (Folder + "/" + Name).str();
}

void JobContext::deliver(ArrayRef<Kernel> Kernels) {
  StringMap<const Kernel *> BySymbol;
  for (const Kernel &K : Kernels)
    BySymbol[K.Symbol] = &K;
  for (std::vector<Kernel> &List : Result.Kernels) {
    erase_if(List,
             [&](const Kernel &K) { return !BySymbol.contains(K.Symbol); });
    for (Kernel &K : List) {
      Kernel Expected = std::exchange(K, *BySymbol[K.Symbol]);
      if (!Expected.Where.File.empty())
        K.Where = std::move(Expected.Where);
      if (!Expected.Launch.DynamicSharedBytes)
        K.Launch.DynamicSharedBytes.reset();
      if (!Expected.Compiler.empty())
        K.Compiler = std::move(Expected.Compiler);
    }
  }
}
