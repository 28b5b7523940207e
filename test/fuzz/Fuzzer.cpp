// occ-fuzz --target=NAME [libFuzzer's arguments]. See docs/development.md.

#include "Targets.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static const occ::FuzzTarget *Chosen;

// libFuzzer looks this up by name, and leaves arguments with two dashes to us.
extern "C" __attribute__((visibility("default"))) int
LLVMFuzzerInitialize(int *Count, char ***Words) {
  for (StringRef Word : ArrayRef(*Words, *Count))
    for (const occ::FuzzTarget &Target : occ::fuzzTargets())
      if (Word == "--target=" + Target.Name.str())
        Chosen = &Target;
  if (Chosen)
    return 0;
  for (const occ::FuzzTarget &Target : occ::fuzzTargets())
    errs() << "give --target=" << Target.Name << '\n';
  exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Chosen->Run({reinterpret_cast<const char *>(Data), Size});
  return 0;
}
