// What explain keeps from the optimization pipeline for code generation, which
// may run in other threads and on copies of the module.

#ifndef OCC_PLUGIN_PLUGINSTATE_H
#define OCC_PLUGIN_PLUGINSTATE_H

#include "Explain/IRNotes.h"
#include <memory>

namespace occ {

/// Whether the environment asks for explain. It complains of nothing.
bool isExplaining();

void keepNotes(void (IRNotes::*Take)(const llvm::Module &),
               const llvm::Module &M);
IRNotes keptNotes();

/// Keeps the optimized module, for tried advice.
void keepBitcode(const llvm::Module &M);
/// Of the module with this kernel; null if none was kept.
std::shared_ptr<const std::string> keptBitcode(llvm::StringRef Symbol);

} // namespace occ

#endif
