// All that the plugin remembers in one process. A linker can generate code in
// several threads, so every method may be called from any of them.

#ifndef OCC_PLUGIN_PLUGINSTATE_H
#define OCC_PLUGIN_PLUGINSTATE_H

#include "CompilerProcess.h"
#include "Explain/IRNotes.h"
#include "LinkRecord.h"
#include "SilenceCheck.h"
#include <memory>
#include <mutex>
#include <set>

namespace occ {

class PluginState {
  Settings FromEnvironment;
  std::vector<std::string> AboutSettings;

  std::mutex Lock;
  std::set<std::string> Said;
  std::optional<CompilerProcess> Compiler;
  IRNotes Notes;
  llvm::StringMap<std::shared_ptr<const std::string>> BitcodeBySymbol;

  llvm::StringMap<Structure> Structures;

  PluginState();

public:
  LinkRecord Link;
  SilenceCheck Silence;

  static PluginState &get();

  /// From the environment. The first call prints a line for each bad one.
  const Settings &settings();
  /// The same without any line, for code that runs in host jobs too.
  const Settings &quietSettings() const { return FromEnvironment; }

  /// It is read at the first call, so that host jobs never pay for it.
  const CompilerProcess &compiler();

  /// Prints a line, once per process. It is never a warning, which could fail a
  /// build.
  void complain(const llvm::Twine &Message);

  /// Call this in a link before it inlines the OpenMP runtime.
  void keepStructures(const llvm::Module &M);
  std::optional<Structure> keptStructure(llvm::StringRef Symbol);

  // Explain keeps these from the optimizer for code generation, which may run
  // in other threads and on copies of the module.

  void keepNotes(void (IRNotes::*Take)(const llvm::Module &),
                 const llvm::Module &M);
  IRNotes keptNotes();
  /// Keeps the optimized module, for tried advice.
  void keepBitcode(const llvm::Module &M);
  /// Of the module with this kernel; null if none was kept.
  std::shared_ptr<const std::string> keptBitcode(llvm::StringRef Symbol);
};

} // namespace occ

#endif
