// Everything that differs between LLVM versions. Vendors ship snapshots, so
// each difference is probed for, not looked up by version number.

#ifndef OCC_SUPPORT_COMPAT_H
#define OCC_SUPPORT_COMPAT_H

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace occ::compat {

/// The class that has createMCStreamer.
#if __has_include("llvm/CodeGen/CodeGenTargetMachineImpl.h")
using CodeGenMachine = llvm::TargetMachine;
#else
using CodeGenMachine = llvm::LLVMTargetMachine;
#endif

template <typename T>
using TakesTriple = decltype(std::declval<const T &>().createTargetMachine(
    llvm::Triple(), "", "", llvm::TargetOptions(), std::nullopt));

template <typename T>
llvm::TargetMachine *
createTargetMachine(const T &Target, const llvm::Triple &Triple,
                    llvm::StringRef CPU, llvm::StringRef Features,
                    llvm::CodeGenOptLevel Level) {
  auto Create = [&](const auto &Name) {
    return Target.createTargetMachine(Name, CPU, Features, {},
                                      llvm::Reloc::PIC_, std::nullopt, Level);
  };
  if constexpr (llvm::is_detected<TakesTriple, T>::value)
    return Create(Triple);
  else
    return Create(Triple.str());
}

} // namespace occ::compat

#endif
