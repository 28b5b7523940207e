// A new LLVM may stop calling one of the plugin's hooks. The user would then
// get no remarks and no reason. This class notices that, and prints one line.

#ifndef OCC_PLUGIN_SILENCECHECK_H
#define OCC_PLUGIN_SILENCECHECK_H

#include <atomic>
#include <mutex>

namespace occ {

class SilenceCheck {
  std::once_flag Started;
  std::atomic<bool> IsSettled = false;

public:
  /// Call this when device code is on its way to one of the hooks.
  void expectHook();
  /// Call this when a hook has got a module, whatever becomes of it.
  void noteHook() { IsSettled = true; }
  /// Prints the line, unless a hook has got a module. Runs as the process ends.
  void finish();
};

} // namespace occ

#endif
