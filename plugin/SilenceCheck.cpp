#include "SilenceCheck.h"
#include "PluginState.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/ManagedStatic.h"
#include <cstdlib>

using namespace llvm;
using namespace occ;

namespace {
struct AtShutdown {
  ~AtShutdown() { PluginState::get().Silence.finish(); }
};
} // namespace

void SilenceCheck::expectHook() {
  std::call_once(Started, [] {
    // lld calls llvm_shutdown but no exit handler. Other tools do the opposite.
    static ManagedStatic<AtShutdown> Hook;
    std::ignore = *Hook;
    on_exit(
        [](int Status, void *) {
          if (Status == 0)
            PluginState::get().Silence.finish();
        },
        nullptr);
  });
}

void SilenceCheck::finish() {
  if (!IsSettled.exchange(true))
    PluginState::get().complain(
        "no remarks: device code was compiled, but the plugin for "
        "LLVM " LLVM_VERSION_STRING " saw neither its machine code nor its IR "
        "being written; run `occ-remarks report` on the output instead");
}
