#include "PluginState.h"
#include "CodeGen/ModuleFacts.h"
#include "Session.h"
#include "llvm/IR/Function.h"
#include <mutex>

using namespace llvm;
using namespace occ;

static std::mutex Lock;
static IRNotes Notes;
static StringMap<std::shared_ptr<const std::string>> BitcodeBySymbol;

bool occ::isExplaining() { return quietSettings().Explain; }

void occ::keepNotes(void (IRNotes::*Take)(const Module &), const Module &M) {
  std::lock_guard<std::mutex> Guard(Lock);
  (Notes.*Take)(M);
}

IRNotes occ::keptNotes() {
  std::lock_guard<std::mutex> Guard(Lock);
  return Notes;
}

void occ::keepBitcode(const Module &M) {
  // NVIDIA's trials start from the PTX.
  if (!quietSettings().Try || !isAmd(M))
    return;
  auto Bitcode = std::make_shared<const std::string>(writeBitcode(M));
  std::lock_guard<std::mutex> Guard(Lock);
  for (const Function *F : kernelsIn(M))
    BitcodeBySymbol[symbolOf(*F)] = Bitcode;
}

std::shared_ptr<const std::string> occ::keptBitcode(StringRef Symbol) {
  std::lock_guard<std::mutex> Guard(Lock);
  return BitcodeBySymbol.lookup(Symbol);
}
